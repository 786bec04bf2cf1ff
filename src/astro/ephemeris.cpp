#include "astro/ephemeris.hpp"

#include <erfa.h>
#include <erfam.h>

#include <algorithm>
#include <glm/gtc/type_ptr.hpp>

namespace skybake {
namespace {

constexpr double julian_date_of_1970 = 2440587.5;
constexpr double moon_radius_au = 1737.4e3 / ERFA_DAU;

// Terrestrial time less universal time. UTC stands for UT1, from which it keeps within 0.9 s.
double delta_t_s(double days) {
  int year = 0;
  int month = 0;
  int day = 0;
  double fraction = 0;
  eraJd2cal(julian_date_of_1970, days, &year, &month, &day, &fraction);
  if (year >= 1960) {
    double leap_s = 0;
    eraDat(year, month, day, fraction, &leap_s);
    return ERFA_TTMTAI + leap_s;
  }
  // Before UTC: the long-term parabola of Morrison and Stephenson (2004), good to about 30 s in the
  // last three centuries. The moon moves 0.005 degrees in that time.
  const double centuries = (days / ERFA_DJY + 150) / 100;
  return 32 * centuries * centuries - 20;
}

dmat3 world_from_terrestrial(double latitude, double longitude) {
  const dvec3 up(std::cos(latitude) * std::cos(longitude), std::cos(latitude) * std::sin(longitude),
                 std::sin(latitude));
  const dvec3 east(-std::sin(longitude), std::cos(longitude), 0);
  return glm::transpose(dmat3(east, up, glm::cross(east, up)));
}

}  // namespace

// NOLINTBEGIN(*-avoid-c-arrays): ERFA takes them.
Ephemeris ephemeris_at(double utc_s, double latitude_deg, double longitude_deg) {
  // A fast clock may run out of ERFA's calendar, which spans more than this.
  const double days = std::clamp(utc_s / ERFA_DAYSEC, -2e6, 3e6);
  const double terrestrial_days = days + delta_t_s(days) / ERFA_DAYSEC;
  const double latitude = glm::radians(latitude_deg);
  const double longitude = glm::radians(longitude_deg);

  double rows[3][3];
  eraC2t00b(julian_date_of_1970, terrestrial_days, julian_date_of_1970, days, 0, 0, rows);
  const dmat3 to_horizon = world_from_terrestrial(latitude, longitude);
  const dmat3 to_world =
      to_horizon * glm::transpose(dmat3(glm::make_vec3(rows[0]), glm::make_vec3(rows[1]),
                                        glm::make_vec3(rows[2])));
  dvec3 place_m;
  eraGd2gc(ERFA_WGS84, longitude, latitude, 0, glm::value_ptr(place_m));
  const dvec3 place_au = to_horizon * place_m / ERFA_DAU;

  double earth[2][3];
  double earth_from_barycentre[2][3];
  eraEpv00(julian_date_of_1970, terrestrial_days, earth, earth_from_barycentre);
  double moon[2][3];
  eraMoon98(julian_date_of_1970, terrestrial_days, moon);
  // Seeing a body where it was, relative to us, when its light left covers aberration too.
  const auto apparent_au = [&](const double(&motion)[2][3], double sign) {
    const dvec3 position = sign * glm::make_vec3(motion[0]);
    const double light_days = glm::length(position) / ERFA_DC;
    return to_world * (position - sign * light_days * glm::make_vec3(motion[1])) - place_au;
  };
  const dvec3 sun_au = apparent_au(earth, -1);
  const dvec3 moon_au = apparent_au(moon, 1);
  return {.sun_direction = glm::normalize(sun_au),
          .moon_direction = glm::normalize(moon_au),
          .moon_to_sun = glm::normalize(sun_au - moon_au),
          .moon_radius_deg = glm::degrees(std::asin(moon_radius_au / glm::length(moon_au))),
          .equatorial_to_world = to_world};
}
// NOLINTEND(*-avoid-c-arrays)

}  // namespace skybake
