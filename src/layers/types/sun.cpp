#include <algorithm>

#include "layers/context.hpp"

namespace skybake {
namespace {

constexpr double true_radius_deg = 0.2666;
constexpr double painted_radius_deg = 1;
// A painted disc has its colour times the intensity, and is drawn this much over white by default.
constexpr double painted_intensity = 12;

class Sun : public Layer {
 public:
  Color color{1};
  std::optional<double> intensity;
  std::optional<double> radius_deg;
  std::optional<double> size_cos;
  double glow = 1;
  std::optional<dvec3> direction;

  FieldTable fields() override {
    return {
        field::color("color", color, "The colour of the disc and of its light."),
        field::number("intensity", intensity, {0, 1e6},
                      "Under an atmosphere, the strength of disc and light relative to our sun "
                      "(1). Otherwise the disc's brightness (12), where 1 gives `color` as typed."),
        field::number("radius_deg", radius_deg, {0, 90},
                      "The disc's radius: 0.2666 under an atmosphere, otherwise 1. Under an "
                      "atmosphere a wider disc keeps the illuminance."),
        field::number("size_cos", size_cos, {-1e6, 1e6},
                      "The cosine of the radius instead, clamped to [0, 1)."),
        field::number("glow", glow, {0, 100}, "The glare around the disc; 0 is none."),
        field::direction("direction", direction,
                         "Makes this a further sun, with its own place and light."),
    };
  }

  void place_lights(const Scene& scene, Lighting& lighting) const override {
    LightSource& light = direction ? lighting.further_suns.emplace_back() : lighting.sun;
    light.direction = world_direction(scene);
    light.tint = color;
    light.physical_strength = intensity.value_or(1);
  }

  void prepare(LayerContext& context) const override {
    const Lighting& lighting = context.lighting;
    const double radius = chord_of(radius_rad(lighting.is_physical));
    context.set("direction", world_direction(context.scene));
    context.set("radius", radius);
    if (lighting.is_physical) {
      context.define("SUN_IS_PHYSICAL");
      // The ground stops the glare only while the horizon is about level with the camera.
      context.set("ground", 1 - glm::smoothstep(5e3, 2e4, context.scene.camera_m.y));
      const Color irradiance = own_light(context).irradiance;
      context.set("radiance", irradiance / (pi * radius * radius));
      context.set("mean_radiance",
                  own_light(context).irradiance_at_camera / (pi * radius * radius));
      context.set("to_true_size", glm::radians(true_radius_deg) / radius);
      // Glare is a fault of the eye, so it goes by what the display shows and not by the energy.
      const Color seen = own_light(context).irradiance_at_camera * (1 - lighting.cloud_cover);
      // A wide disc gets less, or its glare would add to the illuminance.
      const double narrowness = std::min(std::pow(0.015 / radius, 2), 1.0);
      context.set("glare", glow * 1.5 * narrowness * seen / (brightest_channel(seen) + 1.5));
    } else {
      if (!lighting.has_ground) context.define("SUN_IS_IN_SPACE");
      context.set("ground", lighting.has_ground ? 1.0 : 0.0);
      const double brightness = intensity.value_or(painted_intensity);
      const Color light = own_light(context).irradiance;
      const Color seen = light / std::max(brightest_channel(light), 0.6);
      context.set("radiance", color * brightness);
      context.set("glare", glow * std::min(brightness, 1.0) * seen);
    }
  }

 private:
  dvec3 world_direction(const Scene& scene) const {
    return to_world() * direction.value_or(scene.sun_direction);
  }

  const LightSource& own_light(const LayerContext& context) const {
    for (const LightSource& light : context.lighting.further_suns) {
      if (direction && light.direction == world_direction(context.scene)) return light;
    }
    return context.lighting.sun;
  }

  double radius_rad(bool is_physical) const {
    const double radius =
        size_cos
            ? std::acos(std::clamp(*size_cos, 0.0, 1.0))
            : glm::radians(radius_deg.value_or(is_physical ? true_radius_deg : painted_radius_deg));
    return std::max(radius, 1e-5);
  }
};

}  // namespace

LayerType sun_type() {
  return {"sun", "A disc with a smooth edge and a glow, where the preset's `sun` stands.",
          Role::celestial, construct<Sun>};
}

}  // namespace skybake
