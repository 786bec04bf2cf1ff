#pragma once

#include <string_view>

#include "support/math.hpp"

namespace skybake {

/// The heavens from one place at one instant: topocentric, unrefracted, in world axes.
struct Ephemeris {
  dvec3 sun_direction;
  dvec3 moon_direction;
  dvec3 moon_to_sun;  ///< Where the light on the moon comes from, which gives phase and tilt.
  double moon_radius_deg = 0;
  dmat3 equatorial_to_world;  ///< From ICRS axes: x to the equinox, z to the north pole.
};

/// Seconds since 1970-01-01T00:00Z, leap seconds not counted, from ISO 8601 as people type it.
/// Throws InputError with the cause and the remedy.
double parse_utc(std::string_view text);

Ephemeris ephemeris_at(double utc_s, double latitude_deg, double longitude_deg);

}  // namespace skybake
