#include <algorithm>

#include "layers/context.hpp"
#include "layers/land.hpp"

namespace skybake {
namespace {

constexpr int max_ranges = 8;
constexpr int relief_texels = 512;
constexpr int columns = 4096;
constexpr int skyline_rows = 64;
constexpr int face_rows = 96;

/// The ranges as they look from the centre: one array layer each, with azimuth along x.
struct Panorama {
  gl::Texture crests;
  gl::Texture faces;
  double highest_tangent = -1;
  double closed_tangent = -1;  ///< Below this, the ranges hide the sky all round.
};

class Mountains : public Layer {
 public:
  double height_deg = 7;
  int ranges = 4;
  std::optional<Color> color;
  double snow = 0.35;
  double haze = 1;

  FieldTable fields() override {
    return {
        field::number("height_deg", height_deg, {0, 60}, "About how high the highest peaks stand."),
        field::integer("ranges", ranges, {1, max_ranges}, "How many stand one behind another."),
        field::color("color", color,
                     "The land's own colour; by default grey rock above green woods."),
        field::number("snow", snow, field::unit_range, "How far down the snow reaches; 0 is none."),
        field::number("haze", haze, {0, 10}, "Scales the air in front of them."),
    };
  }

  void prepare(LayerContext& context) const override {
    const std::vector<dvec4> all_rings = rings();
    const gl::Key shape("mountains", mixed_seed(context.scene), ranges, height_deg);
    context.set("rings", all_rings);
    context.set("relief", relief(context));
    context.set("crowns", crowns(context));
    const Panorama& panorama = context.cache.get(shape, [&] { return bake_panorama(context); });
    context.set("crests", panorama.crests);
    context.set("faces", panorama.faces);

    const dvec3 toward = to_local() * context.lighting.lights()[0].direction;
    context.set("shadows", context.cache.get(gl::Key("mountain shadows", shape, toward), [&] {
      const ivec2 size(columns / 2, face_rows / 2);
      return context.bake("layers/mountains/shadows.glsl", strips(size, gl::Format::r16f),
                          {{"u_toward_light", toward}, {"u_size", dvec2(size)}});
    }));

    context.set("columns", double(columns));
    context.confine_to({-to_world()[1], pi / 2 + std::atan(panorama.highest_tangent),
                        pi / 2 + std::atan(panorama.closed_tangent)});
    const Lighting& lighting = context.lighting;
    // The beam outshines all else in the haze until a deck is nearly closed.
    context.set("beam_in_haze",
                lighting.is_physical ? 1 - glm::smoothstep(0.7, 1.0, lighting.cloud_cover) : 0.0);
    context.set("summit_m", all_rings[ranges - 1].z);
    context.set("base_m", -context.scene.camera_m.y);
    context.set("snow_line", snow == 0 ? 10 : 0.6 - 1.05 * snow);
    context.set("color", color.value_or(Color(0.135, 0.13, 0.122)));
    context.set("meadow", color ? *color * 0.9 : Color(0.082, 0.102, 0.046));
    context.set("crown_contrast", color ? 0.15 : 0.9);
    context.set("woods", color ? *color * 0.65 : Color(0.034, 0.056, 0.023));
  }

 private:
  gl::TextureSpec strips(ivec2 size, gl::Format format, bool mipmapped = true) const {
    return {{size, ranges}, format, gl::Shape::array, gl::Wrap::repeat_x, mipmapped};
  }

  // Foothills first, and the highest range last. The list's length never changes, since it is part
  // of the shader's struct.
  std::vector<dvec4> rings() const {
    std::vector<dvec4> all(max_ranges, dvec4(1));
    const double tallest = std::tan(glm::radians(height_deg));
    double outer_m = 0;
    for (int range = 0; range < ranges; ++range) {
      const double depth = ranges == 1 ? 1 : double(range) / (ranges - 1);
      const double radius_m = 4200 * std::pow(ranges == 1 ? 2.5 : 5.5, depth);
      const double peak_m =
          eye_above_land_m + radius_m * tallest * glm::mix(0.02, 1.25, std::pow(depth, 1.35));
      // Rings overlap, so that no gap opens beneath a pass.
      const double inner_m =
          range == 0 ? 0.45 * radius_m : std::min(0.6 * radius_m, 0.75 * outer_m);
      outer_m = 2 * radius_m - inner_m;
      all[range] = {inner_m, outer_m, peak_m, std::max(9 * peak_m, 1.6 * radius_m)};
    }
    return all;
  }

  const gl::Texture& relief(LayerContext& context) const {
    return context.cache.get(gl::Key("mountain relief", mixed_seed(context.scene)), [&] {
      gl::TextureSpec spec{
          {relief_texels, relief_texels, 1}, gl::Format::r32f, gl::Shape::flat, gl::Wrap::repeat};
      const gl::Texture heights =
          context.bake("layers/mountains/relief.glsl", spec, {{"u_texels", double(relief_texels)}});
      spec.format = gl::Format::rgba32f;
      spec.mipmapped = true;
      return context.bake("layers/mountains/slopes.glsl", spec, {{"u_heights", &heights}});
    });
  }

  // A texel is a metre.
  const gl::Texture& crowns(LayerContext& context) const {
    return context.cache.get(gl::Key("mountain crowns", mixed_seed(context.scene)), [&] {
      return context.bake(
          "layers/mountains/crowns.glsl",
          {{512, 512, 1}, gl::Format::r32f, gl::Shape::flat, gl::Wrap::repeat, true},
          {{"u_texels", 512.0}});
    });
  }

  Panorama bake_panorama(const LayerContext& context) const {
    const gl::Texture skyline(strips({columns, skyline_rows}, gl::Format::r32f, false));
    const gl::Uniforms inputs{{"u_skyline", &skyline}, {"u_rows", double(face_rows)}};
    context.dispatch("layers/mountains/skyline.glsl", {columns / 64, 1, ranges}, inputs);
    Panorama panorama{context.bake("layers/mountains/crests.glsl",
                                   strips({columns, 1}, gl::Format::rg32f), inputs),
                      context.bake("layers/mountains/faces.glsl",
                                   strips({columns, face_rows}, gl::Format::rgba16f), inputs)};
    const std::vector<glm::vec4> crests = panorama.crests.read();
    std::vector<float> tangents(columns, -1);
    for (std::size_t i = 0; i < crests.size(); ++i) {
      tangents[i % columns] = std::max(tangents[i % columns], crests[i].x);
    }
    panorama.highest_tangent = std::ranges::max(tangents);
    panorama.closed_tangent = std::ranges::min(tangents);
    return panorama;
  }
};

}  // namespace

LayerType mountains_type() {
  return {"mountains", "Ranges that close around the horizon, with haze, and the land before them.",
          Role::distant, construct<Mountains>};
}

}  // namespace skybake
