#include "light/air/aureole.hpp"

#include <utility>

namespace skybake::air {
namespace {

constexpr int peak_degrees = 96;
// Lower than this, the sky beside the sun is lit through other air than the camera's own beam is.
constexpr double lowest_mu = 0.08;

}  // namespace

Aureole::Aureole(const Medium& medium, double altitude_m, double light_mu) {
  const double amount = Line{}.amounts_beyond(planet_radius_m + altitude_m).aerosol *
                        glm::smoothstep(-lowest_mu, 0.0, light_mu) /
                        std::hypot(light_mu, lowest_mu);
  const Color depth = Color(rgb_of(medium.aerosol_scattering)) / sunlight_lux() * amount + 1e-6;
  const Color in_peak = glm::exp(-depth * medium.peak_moment(0));
  std::array<Color, peak_degrees> series;
  for (int degree = 0; degree < peak_degrees; ++degree) {
    const double moment = medium.peak_moment(degree);
    series[degree] =
        (2 * degree + 1) / (4 * pi) * (in_peak * (glm::exp(depth * moment) - 1.0) / depth - moment);
  }
  for (int index = 0; index < size; ++index) {
    const double half_sine = index / (size - 1.0);
    const double cosine = 1 - 2 * half_sine * half_sine;
    // The theory holds near the light alone.
    const double nearness = 1 - glm::smoothstep(0.08, 0.2, half_sine);
    Color change(0);
    double legendre = 1;
    double before = 0;
    for (int degree = 0; degree < peak_degrees && nearness > 0; ++degree) {
      change += series[degree] * legendre;
      before = std::exchange(legendre, next_legendre(degree + 1, cosine, legendre, before));
    }
    phases_[index] =
        packed(glm::max(double(medium.aerosol_phase(cosine)) + nearness * change, 0.0));
  }
}

}  // namespace skybake::air
