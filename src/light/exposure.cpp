#include "light/exposure.hpp"

#include "support/math.hpp"

namespace skybake {
namespace {

constexpr double darkest_nits = 2e-4;

// A smooth step of height 1 about a luminance, over about twice `decades`.
double brighter_than(double middle_nits, double decades, double nits) {
  return 1 / (1 + std::pow(middle_nits / (nits + darkest_nits), 1 / decades));
}

}  // namespace

double metered_nits(const Incident& incident) {
  return (incident.from_above_lux + 0.25 * incident.from_below_lux + 0.12 * incident.beam_lux) / pi;
}

double automatic_exposure(double metered_nits, double cloud_cover) {
  // How bright the metered luminance is shown: at night, in twilight and by day.
  const double shown = 0.004 + 0.034 * brighter_than(0.005, 1, metered_nits) +
                       0.13 * brighter_than(10, 1.5, metered_nits) +
                       0.42 * brighter_than(1800, 1, metered_nits);
  return shown / ((metered_nits + darkest_nits) * (1 - 0.35 * cloud_cover * cloud_cover));
}

double fixed_exposure(double ev100) { return 1 / (1.2 * std::exp2(ev100)); }

double night_sky_visibility(double metered_nits) {
  const double glare = std::pow(1 + metered_nits / 0.01, -0.5);
  return glare * (1 - glm::smoothstep(std::log(0.5), std::log(60.0),
                                      std::log(metered_nits + darkest_nits)));
}

}  // namespace skybake
