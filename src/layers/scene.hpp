#pragma once

#include <optional>

#include "astro/ephemeris.hpp"
#include "support/math.hpp"

namespace skybake {

/// What every layer may know of the preset at one instant.
struct Scene {
  double time_s = 0;  ///< With a loop, reduced to lie from 0 up to loop_s.
  std::optional<double> loop_s;
  int seed = 0;
  dvec3 camera_m{0, 2, 0};
  dvec3 sun_direction = direction_at(140, 35);
  std::optional<Ephemeris> ephemeris;    ///< If the sun is given by date and place.
  std::optional<double> exposure_ev100;  ///< `display.exposure`, unless that is automatic.
};

}  // namespace skybake
