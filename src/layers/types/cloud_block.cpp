#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "layers/block/distance_field.hpp"
#include "layers/block/impostor.hpp"
#include "layers/cloud/noise.hpp"
#include "layers/context.hpp"
#include "layers/drift.hpp"
#include "layers/paint.hpp"

namespace skybake {
namespace {

constexpr int most_cells = 128 * 128 * 128;
constexpr double detail_tile_cells = 11.5;
constexpr double cumulus_extinction_per_m = 0.1;
constexpr double churn_cells_per_s = 0.06;

gl::TextureSpec volume(ivec3 size, gl::Format format) { return {size, format, gl::Shape::volume}; }

/// What the march gathers for each texel of an impostor; see cloud_block/march.glsl.
struct Picture {
  gl::Texture light;
  gl::Texture distances;

  explicit Picture(ivec2 size)
      : light({{size, 1}, gl::Format::rgba32f}), distances({{size, 1}, gl::Format::r32f}) {}
};

class CloudBlock : public Layer {
 public:
  ivec3 cells{96, 16, 96};
  double cell_size_m = 40;
  dvec3 center_m{0, 1100, -4200};
  int form = 0;
  double coverage = 0.3;
  double density = 1;
  Color color{1};
  Rate evolution{0};
  bool impostors = false;
  double impostor_step_deg = 1;
  Paint paint;

  FieldTable fields() override {
    return paint.with_fields({
        field::counts("cells", cells, {4, 256},
                      "How many cells it has along x, y and z. More cells give more and finer "
                      "lobes."),
        field::number("cell_size_m", cell_size_m, {0.001, 1e4}, "The side of a cell."),
        field::vector("center_m", center_m, {-1e7, 1e7}, "Its middle, about which it turns."),
        field::choice("form", form, {"heaps", "plume"},
                      "Cumulus on a flat base, or a column that rises and bends toward +X."),
        field::number(
            "coverage", coverage, field::unit_range,
            "The share of the block's floor under heaps, which can fill about 0.7; or the "
            "plume's girth.")
            .fixed(),
        field::number("density", density, {0, 1000},
                      "Scales its extinction: 1 is a cumulus, which hides all beyond 40 m."),
        field::color("color", color, "Tints the light that it scatters; a dark one makes smoke."),
        field::rate("evolution", evolution, {0, 1000},
                    "How fast billows rise through it: 1 is natural, 0 freezes them."),
        field::flag("impostors", impostors,
                    "Draws it, when distant, from a picture that many frames share."),
        field::number("impostor_step_deg", impostor_step_deg, {0.01, 5},
                      "How far the view or the light turns before that picture is renewed."),
    });
  }

  void check(const Scene& /*scene*/, Complaints& complaints) const override {
    if (const int count = cells.x * cells.y * cells.z; count > most_cells) {
      complaints.push_back({"cells", fmt::format("{} cells are more than the limit of {}. Use "
                                                 "fewer, with a larger cell_size_m.",
                                                 count, most_cells)});
    }
  }

  void prepare(LayerContext& context) const override {
    if (coverage == 0 || density == 0) return context.skip();
    const dvec3 eye = to_local() * (context.scene.camera_m - center_m) / cell_size_m;
    const dvec3 half_size = dvec3(cells) / 2.0;
    const double step_rad = glm::radians(impostor_step_deg);
    std::optional<block::Impostor> impostor;
    if (impostors)
      impostor = block::impostor_for(eye, half_size, step_rad, context.widest_pixel_rad);
    const auto local = [&](const dvec3& direction) {
      return impostor ? block::snapped(to_local() * direction, step_rad) : to_local() * direction;
    };

    if (const double sine = glm::length(half_size) / glm::length(eye); sine < 1) {
      context.confine_to({glm::normalize(center_m - context.scene.camera_m), std::asin(sine)});
    }
    paint.prepare(context);
    context.set("toning", !context.lighting.is_physical && context.lighting.has_ground ? 1.0 : 0.0);
    context.set("eye", eye);
    context.set("half_size", half_size);
    context.set("stride", std::array{1.7, 1.0, 0.5}.at(int(context.quality)));
    const gl::Key body = set_body(context);
    const gl::Key churn = set_churn(context, impostor.has_value());
    const dvec3 light = local(context.lighting.lights()[0].direction);
    const gl::Key lit("cloud_block shade", body, churn, light);
    context.set("toward_light", light);
    context.set("shade", context.cache.get(lit, [&] {
      const ivec3 texels = cells * 3 / 2;
      return context.bake("layers/cloud_block/shade.glsl", volume(texels, gl::Format::r32f),
                          {{"u_texels", dvec3(texels)}});
    }));
    const dvec3 up = impostor ? local({0, 1, 0}) : block::snapped(local({0, 1, 0}), 1e-6);
    context.set("openness", context.cache.get(gl::Key("cloud_block openness", body, up), [&] {
      return context.bake("layers/cloud_block/openness.glsl", volume(cells, gl::Format::rgba32f),
                          {{"u_up", up}, {"u_texels", dvec3(cells)}});
    }));
    set_picture(context, gl::Key("cloud_block picture", lit, up, context.quality), impostor);
  }

 private:
  // Each of these returns the values that it made the shaders depend on.

  gl::Key set_body(LayerContext& context) const {
    const block::Shape shape{cells, block::Form(form), mixed_seed(context.scene), float(coverage)};
    context.set("distances", context.cache.get(gl::Key("cloud_block shape", shape), [&] {
      gl::Texture texture(volume(cells * block::voxels_per_cell, gl::Format::r32f));
      texture.upload(block::distance_field(shape).data());
      return texture;
    }));
    context.set("detail", cloud_detail_noise(context.gpu, context.cache));
    const double extinction = density * cumulus_extinction_per_m * cell_size_m;
    context.set("extinction", extinction);
    context.set("edge", 0.02 + 1.0 * paint.softness * paint.softness);
    context.set("floor",
                shape.form == block::Form::heaps ? block::detail_reach - cells.y / 2.0 : -1e3);
    context.set("dispersal", shape.form == block::Form::plume ? 1.0 : 0.0);
    // Flat tones want plain outlines.
    const double roughness = paint.bands > 0 ? 0.3 : 1;
    context.set("roughness", roughness);
    // Where little light survives a bounce, little gets round a corner.
    const double absorption = 1 + 4 * std::pow(1 - std::min(luminance(color), 1.0), 2);
    context.set("absorption", absorption);
    return gl::Key("body", shape, extinction, paint.softness, absorption, roughness);
  }

  gl::Key set_churn(LayerContext& context, bool is_snapped) const {
    std::vector<dvec4> churn(2, dvec4(0));
    for (const DriftCopy& copy : Drift{{}, 0, evolution}.copies(context.scene)) {
      const double risen = copy.age_s * churn_cells_per_s / detail_tile_cells;
      dvec4& state = churn[copy.index];
      state = {0.37 * copy.index, glm::fract(-risen), 0, copy.weight};
      if (is_snapped) state = glm::round(state * 128.0) / 128.0;
      if (copy.index == 1) context.define("CLOUD_BLOCK_LOOPS");
    }
    context.set("churn", churn);
    context.set("tiles_per_cell", 1 / detail_tile_cells);
    return gl::Key("churn", churn);
  }

  static void set_picture(LayerContext& context, const gl::Key& state,
                          const std::optional<block::Impostor>& impostor) {
    const block::Impostor view = impostor.value_or(block::Impostor{});
    context.define(impostor ? "CLOUD_BLOCK_PICTURED" : "CLOUD_BLOCK_MARCHED");
    context.set("is_pictured", impostor.has_value());
    context.set("picture_eye", view.eye);
    context.set("picture_axes", view.axes);
    context.set("picture_bounds", dvec4(view.corner, view.span));
    const gl::Key key = impostor ? gl::Key("taken", state, view) : gl::Key("cloud_block blank");
    const Picture& picture = context.cache.get(key, [&] {
      Picture taken(glm::max(view.size, 1));
      if (impostor) {
        context.draw("layers/cloud_block/picture.glsl", {&taken.light, &taken.distances},
                     {{"u_size", dvec2(view.size)}, {"u_pixel_rad", view.pixel_rad}});
      }
      return taken;
    });
    context.set("picture", picture.light);
    context.set("picture_distances", picture.distances);
  }
};

}  // namespace

LayerType cloud_block_type() {
  return {"cloud_block", "A self-shadowed block of cloud or smoke, seen from outside or inside.",
          Role::placed, construct<CloudBlock>};
}

}  // namespace skybake
