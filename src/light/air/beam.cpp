#include "light/air/beam.hpp"

namespace skybake::air {
namespace {

constexpr double disc_radius_rad = 0.004653;

Amounts amounts_to_space(double radius_m, double mu) {
  const Line line{radius_m * std::sqrt(1 - mu * mu)};
  const Amounts outward = line.amounts_beyond(radius_m * mu);
  if (mu >= 0) return outward;
  const Amounts half = line.amounts_beyond(0);
  return {2 * half.molecules - outward.molecules, 2 * half.aerosol - outward.aerosol,
          2 * half.ozone - outward.ozone};
}

}  // namespace

BeamTable::BeamTable(const Medium& medium) {
  for (int row = 0; row < rows; ++row) {
    const double horizon_m = horizon_distance_m(top_of_air_m) * row / (rows - 1);
    const double radius_m = std::hypot(planet_radius_m, horizon_m);
    for (int column = 0; column < columns; ++column) {
      const double clearance_m = clearance_scale_m * column / std::max(columns - 1.0 - column, 1.0);
      const Amounts amounts =
          amounts_to_space(radius_m, std::min((clearance_m - horizon_m) / radius_m, 1.0));
      transmittances_.push_back(transmittance_of(medium.depth(amounts)));
      filters_.push_back(filter_of(transmittance_of(medium.true_depth(amounts))));
    }
  }
}

Color disc_filter(const Medium& medium, double altitude_m, double mu) {
  const double radius_m = planet_radius_m + altitude_m;
  const double horizon_rad = -std::asin(horizon_distance_m(altitude_m) / radius_m);
  const double centre_rad = std::asin(std::clamp(mu, -1.0, 1.0));
  // Strips of the disc, from the lowest that shows to the top.
  const double lowest = std::clamp((horizon_rad - centre_rad) / disc_radius_rad, -1.0, 1.0);
  Color sum(0);
  for (const auto& [angle, weight] : gauss_legendre(8, std::asin(lowest), pi / 2)) {
    const double strip_rad = std::max(centre_rad + std::sin(angle) * disc_radius_rad, horizon_rad);
    const Spectrum depth = medium.true_depth(amounts_to_space(radius_m, std::sin(strip_rad)));
    sum += Color(filter_of(transmittance_of(depth))) * (weight * std::pow(std::cos(angle), 2));
  }
  return sum * (2 / pi);
}

}  // namespace skybake::air
