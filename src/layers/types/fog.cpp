#include <algorithm>
#include <array>

#include "layers/context.hpp"
#include "layers/drift.hpp"
#include "layers/land.hpp"

namespace skybake {
namespace {

constexpr int map_texels = 512;
constexpr double banks_per_tile = 10;
constexpr double threshold_contrast = 0.02;  // Koschmieder's, which defines visibility.
constexpr double highest_lift = 2.5;         // In standard deviations; as in fog/banks.glsl.

gl::TextureSpec map_spec(bool mipmapped) {
  return {
      {map_texels, map_texels, 1}, gl::Format::rg32f, gl::Shape::flat, gl::Wrap::repeat, mipmapped};
}

class Fog : public Layer {
 public:
  double visibility_m = 6000;
  double height_m = 70;
  double base_m = 0;
  Color color{1};
  double banks = 1.2;
  double bank_size_m = 900;
  Drift drift{.wind_mps = {3}};

  FieldTable fields() override {
    return drift.with_fields({
        field::number("visibility_m", visibility_m, {1, 1e7},
                      "Where it is thickest, the distance at which 2% of contrast is left."),
        field::number("height_m", height_m, {0.1, 1e6},
                      "Above `base_m` it thins by a factor of e with each such height."),
        field::number("base_m", base_m, {-1e4, 1e5}, "The altitude up to which it is thickest."),
        field::color("color", color, "Tints the light that it scatters; a dark one makes smoke."),
        field::number("banks", banks, {0, 10},
                      "How far its top rises and falls, in units of `height_m`; 0 is even."),
        field::number("bank_size_m", bank_size_m, {1, 1e6}, "About how wide a bank is.").fixed(),
    });
  }

  void check(const Scene& scene, Complaints& complaints) const override {
    if (banks > 0) drift.check_loop(scene, tile_m(), complaints);
  }

  void prepare(LayerContext& context) const override {
    const dvec3 camera_m = to_local() * context.scene.camera_m;
    const dvec3 light = to_local() * context.lighting.lights()[0].direction;
    const double extinction_per_m = -std::log(threshold_contrast) / visibility_m;
    // Above the ceiling, even a ray that skims the planet gathers next to nothing.
    const double skim_m = std::sqrt(2 * pi * planet_radius_m * height_m);
    const double ceiling = std::max(std::log(extinction_per_m * skim_m / 0.004), 6.0);
    context.set("extinction_per_m", extinction_per_m);
    context.set("eye_m", camera_m.y - base_m);
    // Seen from within, its light comes from all along a ray; from far above, from a surface.
    context.set("spread_octaves", 2.5 / std::max(0.5 * (camera_m.y - base_m) / height_m, 1.0));
    context.set("ceiling_m", height_m * (ceiling + 0.6 * highest_lift * banks));
    context.set("floor_m", -height_m * highest_lift * banks);
    // As deep as the mountains' feet, so that a viewer in the fog sees it close the horizon.
    context.set("ground_m", std::min(0.0, camera_m.y - eye_above_land_m) - base_m);
    context.set("full_depth", extinction_per_m * (height_m + std::max(base_m, 0.0)));
    context.set("light_sine", light_sine(light));
    context.set("crests_m", height_m * (3 + highest_lift * banks));
    set_steps(context, extinction_per_m * height_m * banks);
    context.set("eases_to_white", context.lighting.is_physical ? 0.0 : 1.0);
    set_banks(context, camera_m, light);
  }

 private:
  double tile_m() const { return banks_per_tile * bank_size_m; }

  // A level beam leaves the fog too, because the planet curves.
  static double light_sine(const dvec3& light) { return std::hypot(std::max(light.y, 0.0), 0.04); }

  // Only banks that are thick enough to show a surface need short steps.
  void set_steps(LayerContext& context, double bank_depth) const {
    const double octaves = 0.022 / std::pow(std::clamp(bank_depth, 0.025, 1.0), 0.7);
    context.set("octaves_per_step", octaves * std::array{2.0, 1.0, 0.5}.at(int(context.quality)));
    context.set("blur_rad", 0.2 * octaves);
    context.set("near_m", std::max(std::min(0.5 * bank_size_m, 6 * height_m * (1 + banks)), 10.0));
  }

  // The first copy's travel is left to the lookup, so that frozen banks are baked only once.
  void set_banks(LayerContext& context, const dvec3& camera_m, const dvec3& light) const {
    const std::vector<DriftCopy> copies = drift.copies(context.scene);
    std::vector<dvec4> offsets(2, dvec4(0));
    dvec2 weights(0);
    for (const DriftCopy& copy : copies) {
      const dvec2 apart =
          (copies[0].travel_m - copy.travel_m) / tile_m() + double(copy.index) * dvec2(0.37, 0.61);
      // The two fields slide across each other, which changes the shapes of their sum.
      const dvec2 slide = copy.age_s * dvec2(0.8, 0.6) / tile_m();
      offsets[copy.index] = glm::fract(dvec4(apart + slide, apart - slide));
      weights[copy.index] = copy.weight;
    }
    const dvec2 sunward_uv = dvec2(light.x, light.z) * height_m / (light_sine(light) * tile_m());

    const gl::Key shapes("fog fields", mixed_seed(context.scene));
    const gl::Texture& noise = context.cache.get(
        shapes, [&] { return context.bake("layers/fog/noise.glsl", map_spec(false)); });
    const gl::Key state("fog banks", shapes, offsets, weights, sunward_uv, banks);
    context.set("lifts", context.cache.get(state, [&] {
      return context.bake("layers/fog/banks.glsl", map_spec(true),
                          {{"u_fields", &noise},
                           {"u_offsets", offsets},
                           {"u_weights", weights},
                           {"u_sunward_uv", sunward_uv}});
    }));
    context.set("uv_per_m", 1 / tile_m());
    context.set("eye_uv",
                glm::fract((dvec2(camera_m.x, camera_m.z) - copies[0].travel_m) / tile_m()));
  }
};

}  // namespace

LayerType fog_type() {
  return {.name = "fog",
          .summary = "Height fog or smoke in drifting banks, lit by the sun and the sky.",
          .role = Role::placed,
          .construct = construct<Fog>,
          .needs_depth = true};
}

}  // namespace skybake
