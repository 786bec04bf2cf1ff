#include "light/air/path.hpp"

#include "light/air/beam.hpp"

namespace skybake::air {
namespace {

Station station_at(const Line& line, double start_m, double place_m) {
  const double radius_m = line.radius_at(place_m);
  const double horizon_m = horizon_distance_m(radius_m - planet_radius_m);
  return {.distance_m = float(place_m - start_m),
          .radius_m = float(radius_m),
          .horizon_m = float(horizon_m),
          .mu = float(place_m / radius_m),
          .shell = bracket_in(shell_altitudes_m, radius_m - planet_radius_m),
          .beam_row = BeamTable::row_at(horizon_m)};
}

// The mean place along a step, from 0 to 1, of light that falls off as exp(-fall * place).
double centre_of_light(double fall) {
  return std::abs(fall) < 0.01 ? 0.5 : 1 / fall - 1 / std::expm1(std::min(fall, 50.0));
}

// Steps are short at the start of a leg, and on a falling leg at its dense end too.
void add_leg(Path& path, const Medium& medium, const Line& line, double from_m, double to_m,
             int count) {
  const bool falls = from_m < 0;
  const double start_m = path.start_radius_m * path.mu;
  double near_m = from_m;
  Amounts near = line.amounts_beyond(near_m);
  for (int index = 1; index <= count; ++index) {
    const double share = double(index) / count;
    const double far_m = glm::mix(from_m, to_m, share * share * (falls ? 3 - 2 * share : 1));
    const Amounts far = line.amounts_beyond(far_m);
    const Amounts amounts = amounts_between(near, far);
    const Spectrum depth = medium.depth(amounts);
    const Spectrum kept = transmittance_of(depth);
    const Spectrum before =
        path.steps.empty() ? Spectrum::flat(1) : path.steps.back().transmittance;
    const Spectrum weight = before * Spectrum::from([&](int i) {
                              return depth[i] < 0.01F ? 1 - depth[i] / 2 : (1 - kept[i]) / depth[i];
                            });
    // A step's light comes mostly from its nearer and its denser end. Where the place matters, in
    // twilight, sunlight grows with height as fast as the air thins, which halves the pull.
    const double thinning =
        (line.radius_at(far_m) - line.radius_at(near_m)) / medium.scale_height_m(amounts);
    path.steps.push_back(
        {station_at(line, start_m,
                    glm::mix(near_m, far_m, centre_of_light(depth.mean() + thinning / 2))),
         weight * medium.rayleigh_scattering * float(amounts.molecules),
         weight * medium.aerosol_scattering * float(amounts.aerosol < 1e-9 ? 0 : amounts.aerosol),
         float(far_m - start_m),
         (before * kept).map([](float left) { return left < 1e-12F ? 0 : left; })});
    near_m = far_m;
    near = far;
  }
}

}  // namespace

Path trace_path(const Medium& medium, double altitude_m, double mu, bool hits_ground,
                int steps_per_leg) {
  Path path{.start_radius_m = planet_radius_m + altitude_m, .mu = mu, .hits_ground = hits_ground};
  path.steps.reserve(2 * std::size_t(steps_per_leg));
  const Line line{path.start_radius_m * std::sqrt(1 - mu * mu)};
  const double start_m = path.start_radius_m * mu;
  const double exit_m = line.place_at(top_of_air_m);
  const double entry_m = std::clamp(start_m, -exit_m, exit_m);
  const double lowest_m = hits_ground ? -line.place_at(0) : std::max(entry_m, 0.0);
  path.entry_m = std::max(entry_m - start_m, 0.0);
  if (entry_m < 0 || hits_ground) add_leg(path, medium, line, entry_m, lowest_m, steps_per_leg);
  if (hits_ground) {
    path.ground = station_at(line, start_m, lowest_m);
  } else {
    add_leg(path, medium, line, lowest_m, exit_m, steps_per_leg);
  }
  return path;
}

}  // namespace skybake::air
