#include <array>

#include "layers/context.hpp"
#include "layers/space/cycles.hpp"

namespace skybake {
namespace {

// How fast the largest folds change, in their own size.
constexpr double folds_per_s = 0.012;

class Aurora : public Layer {
 public:
  double intensity = 1;
  double azimuth_deg = 0;
  double distance_m = 170e3;
  int curtains = 4;
  double folds = 1;
  double rays = 1;
  double speed = 1;
  Color color = color_from_hex(0x4cff84);
  Color top_color = color_from_hex(0xe0309c);
  Color hem_color = color_from_hex(0xd860e0);

  FieldTable fields() override {
    return {
        field::number("intensity", intensity, {0, 1e4}, "Scales the glow."),
        field::number("azimuth_deg", azimuth_deg, field::any_angle_deg, "Where the arcs stand."),
        field::number("distance_m", distance_m, {-1e6, 1e6},
                      "To the nearest curtain: 0 is overhead, and below 0 it hangs behind."),
        field::integer("curtains", curtains, {1, 8}, "How many hang one behind another."),
        field::number("folds", folds, {0, 2}, "How much they wind; 0 gives straight arcs."),
        field::number("rays", rays, {0, 2}, "The upright streaks; 0 is none."),
        field::number("speed", speed, {0, 100}, "How fast they move; 0 holds them still.").fixed(),
        field::color("color", color, "The body: oxygen's green, from 100 km up."),
        field::color("top_color", top_color, "The top: oxygen's red, around 200 km."),
        field::color("hem_color", hem_color, "The lower edge: nitrogen's pink."),
    };
  }

  void prepare(LayerContext& context) const override {
    const double gain = intensity * context.lighting.night_sky_gain;
    if (gain == 0) {
      context.skip();
      return;
    }
    const dvec2 drift = circling_point(context.scene, folds_per_s * speed);
    const int columns = std::array{1536, 3072, 6144}.at(int(context.quality));
    context.set("intensity", gain);
    context.set("to_local", glm::transpose(to_world() * rotation_from_angles(azimuth_deg, 0, 0)));
    context.set("drift", drift);
    context.set("distance_km", distance_m / 1000);
    context.set("columns_per_rad", 0.7 * columns / (2 * pi));

    const gl::Key key("aurora", mixed_seed(context.scene), distance_m, curtains, folds, rays, drift,
                      color, top_color, hem_color, columns);
    context.set("sky", context.cache.get(key, [&] {
      const ivec3 size(columns, columns / 12, 1);
      const gl::Texture ground =
          context.bake("layers/aurora/ground.glsl", {size}, {{"u_size", dvec2(size)}});
      return context.bake("layers/aurora/sky.glsl",
                          {.size = size, .wrap = gl::Wrap::repeat_x, .mipmapped = true},
                          {{"u_size", dvec2(size)}, {"u_ground", &ground}});
    }));
  }
};

}  // namespace

LayerType aurora_type() {
  return {"aurora", "Moving curtains of light with rays, green below and red above.",
          Role::celestial, construct<Aurora>};
}

}  // namespace skybake
