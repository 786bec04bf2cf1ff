#pragma once

#include <vector>

#include "light/air/grid.hpp"
#include "light/air/medium.hpp"

namespace skybake::air {

/// A point on a path, as the tables need it.
struct Station {
  float distance_m = 0;
  float radius_m = 0;
  float horizon_m = 0;  ///< Its own distance to the horizon.
  float mu = 0;         ///< Of the path, there.
  Bracket shell;
  Bracket beam_row;
};

struct Step : Station {
  /// What the step scatters to the path's start, per unit of light and of phase function.
  Spectrum rayleigh;
  Spectrum aerosol;
  float end_m = 0;
  Spectrum transmittance;  ///< From the path's start to the step's end.
};

/// A ray through the air, cut into steps. Nothing in it depends on the sun.
struct Path {
  double start_radius_m = 0;
  double mu = 0;
  float entry_m = 0;  ///< Where it enters the air.
  std::vector<Step> steps;
  bool hits_ground = false;
  Station ground;
};

/// The sine of the horizon's elevation.
inline double horizon_mu(double altitude_m) {
  return -horizon_distance_m(altitude_m) / (planet_radius_m + altitude_m);
}

/// A path has a falling leg, a rising leg or both. `hits_ground` settles the grazing case.
Path trace_path(const Medium& medium, double altitude_m, double mu, bool hits_ground,
                int steps_per_leg);

/// How a path lies to a light.
struct Bearing {
  Bearing() = default;
  /// `light_mu` is the light's at the path's start, and the azimuth is the path's from the light.
  Bearing(const Path& path, float light_mu, float cos_azimuth)
      : cosine(float(path.mu) * light_mu +
               cos_azimuth * std::sqrt(float(1 - path.mu * path.mu) * (1 - light_mu * light_mu))),
        start_m(float(path.start_radius_m) * light_mu) {}

  /// How far toward the light a station lies from the planet's centre.
  float place_m(const Station& station) const { return start_m + station.distance_m * cosine; }
  float light_mu(const Station& station) const { return place_m(station) / station.radius_m; }
  /// See BeamTable. Negative in the planet's shadow.
  float clearance_m(const Station& station) const { return place_m(station) + station.horizon_m; }

  float cosine = 0;  ///< Of the angle between path and light.
  float start_m = 0;
};

}  // namespace skybake::air
