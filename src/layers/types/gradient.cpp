#include "layers/context.hpp"
#include "light/painted.hpp"

namespace skybake {
namespace {

class Gradient : public Layer {
 public:
  Color horizon = color_from_hex(0xc6dcee);
  Color zenith = color_from_hex(0x2465b8);
  std::optional<Color> ground;
  std::vector<ColorStop> stops;
  bool has_ground = true;

  FieldTable fields() override {
    return {
        field::color("horizon", horizon, "The colour at the horizon."),
        field::color("zenith", zenith, "The colour straight up."),
        field::color("ground", ground, "The colour below; by default a darker, greyer horizon."),
        field::stops("stops", stops,
                     "[[elevation_deg, colour], ...], joined by a smooth curve, in place of the "
                     "three colours above."),
        field::flag("has_ground", has_ground,
                    "The horizon hides sun and stars, and warms low light. Off for outer space."),
    };
  }

  void supply_light(LayerContext& context) const override {
    supply_painted_light(table(context), to_local(), has_ground, context.lighting);
  }

  void prepare(LayerContext& context) const override {
    context.set("table", table(context).texture);
  }

 private:
  const GradientTable& table(LayerContext& context) const {
    const std::vector<ColorStop> all = stops.empty() ? stops_from_colors() : stops;
    return context.cache.get(gl::Key("gradient", all), [&] { return tabulate_gradient(all); });
  }

  // The horizon's colour thins out as the depth of air along the ray does.
  std::vector<ColorStop> stops_from_colors() const {
    const Color below = ground.value_or(0.3 * glm::mix(horizon, Color(luminance(horizon)), 0.6));
    std::vector<ColorStop> curve;
    for (double elevation_deg = -12; elevation_deg <= 90; elevation_deg += 0.25) {
      const double sine = std::sin(glm::radians(elevation_deg));
      // Rounded off at the horizon: a corner there would show as a bright line.
      const double height = (std::hypot(sine, 0.02) - 0.02) / (std::hypot(1, 0.02) - 0.02);
      // Red thins out first, which keeps a blue sky from passing through violet.
      const Color haze = glm::exp(Color(-4.6, -3.3, -2.4) * height) * (1 - height);
      const double ground_share = glm::smoothstep(0.0, 12.0, -elevation_deg);
      curve.push_back(
          {elevation_deg, sine >= 0 ? glm::mix(zenith, horizon, haze)
                                    : glm::mix(below, horizon, std::pow(1 - ground_share, 3))});
    }
    return curve;
  }
};

}  // namespace

LayerType gradient_type() {
  return {"gradient", "Horizon to zenith, with ground below. It lights the other layers to match.",
          Role::painted_backdrop, construct<Gradient>};
}

}  // namespace skybake
