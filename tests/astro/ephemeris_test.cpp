#include "astro/ephemeris.hpp"

#include <fmt/format.h>

#include <array>
#include <ctime>
#include <random>

#include "support/errors.hpp"
#include "tests/support/catch.hpp"

namespace skybake {
namespace {

double degrees_between(const dvec3& a, const dvec3& b) {
  return glm::degrees(2 * std::asin(glm::distance(a, b) / 2));
}

Ephemeris heavens(const char* utc, double latitude_deg, double longitude_deg) {
  return ephemeris_at(parse_utc(utc), latitude_deg, longitude_deg);
}

TEST_CASE("the sun and the moon stand where published tables have them") {
  // The worked example of Reda and Andreas, NREL/TP-560-34302.
  CHECK(degrees_between(heavens("2003-10-17T19:30:30Z", 39.742476, -105.1786).sun_direction,
                        direction_at(194.340241, 39.872046)) < 0.003);
  // NASA/JPL Horizons, airless.
  CHECK(degrees_between(heavens("2019-03-20T18:30Z", 0, 0).sun_direction,
                        direction_at(269.9427, -5.6308)) < 0.003);
  CHECK(degrees_between(heavens("1955-01-03T00:00Z", 29, -81).moon_direction,
                        direction_at(171.4155, 75.5404)) < 0.01);
  CHECK(degrees_between(heavens("1999-02-01T00:00Z", 29, -81).moon_direction,
                        direction_at(77.0957, 7.9630)) < 0.01);
  CHECK(degrees_between(heavens("2045-01-30T00:00Z", 29, -81).moon_direction,
                        direction_at(81.2117, 53.3860)) < 0.01);
}

TEST_CASE("the moon is lit as the US Naval Observatory's phases say") {
  const auto lit_share = [](const char* utc) {
    const Ephemeris ephemeris = heavens(utc, 90, 0);
    return (1 - glm::dot(ephemeris.moon_direction, ephemeris.moon_to_sun)) / 2;
  };
  CHECK(lit_share("2020-06-21T06:41Z") < 0.003);
  CHECK(lit_share("2020-10-23T13:23Z") == Approx(0.5).margin(0.01));
  CHECK(lit_share("2030-06-15T18:41Z") > 0.997);
}

TEST_CASE("the stars turn westward about the pole, once in a sidereal day") {
  const double start_s = parse_utc("2000-03-01T00:00Z");
  const auto star = [&](double later_s, const dvec3& equatorial) {
    return ephemeris_at(start_s + later_s, 52, 13).equatorial_to_world * equatorial;
  };
  CHECK(degrees_between(star(0, {0, 0, 1}), direction_at(0, 52)) < 0.01);
  CHECK(degrees_between(star(0, {1, 0, 0}), star(86164.09, {1, 0, 0})) < 0.001);
  CHECK(degrees_between(star(0, {1, 0, 0}), star(86164.09 / 4, {0, 1, 0})) < 0.01);
}

TEST_CASE("one instant may be typed in many ways") {
  const char* const text = GENERATE(
      "2025-06-21T18:30:00Z", "2025-06-21 18:30Z", "2025-06-21t18:30z", " 2025-06-21 18:30 UTC ",
      "2025-06-21T20:30+02:00", "2025-06-21 20:30:00 +0200", "2025-06-21T20:30+02",
      "2025-06-22T00:00+05:30", "2025-06-21T24:00+05:30", "2025-06-21T11:30:00.000-07:00",
      "2025-06-21T11:30\u221207:00", "20250621T183000Z", "2025-6-21 9:30 GMT-9");
  CHECK(parse_utc(text) == 1750530600);
}

TEST_CASE("any instant reads as the C library writes it") {
  std::mt19937_64 random(4);
  for (int i = 0; i < 300; ++i) {
    const std::time_t utc_s = std::uniform_int_distribution<std::time_t>(-8e9, 8e9)(random);
    const std::time_t offset_min = 15 * std::uniform_int_distribution<std::time_t>(-48, 56)(random);
    const std::time_t local_s = utc_s + 60 * offset_min;
    std::array<char, 32> local{};
    std::strftime(local.data(), local.size(), "%FT%T", std::gmtime(&local_s));
    REQUIRE(parse_utc(fmt::format("{}{}{:02}:{:02}", local.data(), offset_min < 0 ? '-' : '+',
                                  std::abs(offset_min) / 60, std::abs(offset_min) % 60)) == utc_s);
  }
  CHECK(parse_utc("2016-12-31T23:59:60,5Z") == parse_utc("2017-01-01T00:00Z") + 0.5);
}

TEST_CASE("impossible and ambiguous dates are refused with their cause") {
  const auto [text, cause] = GENERATE(table<std::string, std::string>({
      {"2023-02-29T12:00Z", "has no day 29"},
      {"2100-02-29T12:00Z", "has no day 29"},
      {"2025-13-01T12:00Z", "no month 13"},
      {"2025-06-21T24:01Z", "a day ends at 24:00"},
      {"2025-06-21T12:60Z", "no minute 60"},
      {"2025-06-21T12:30:60Z", "no second 60"},
      {"2025-06-21T12:30+15:00", "offsets from UTC run"},
      {"2025-06-21T12:30", "could be a local time"},
      {"2025-06-21 12:30 CST", "\"CST\" is no fixed offset"},
      {"2025-06-21", "no time of day"},
      {"03/04/2025 12:00Z", "order day, month and year differently"},
      {"2025-06-21 6:30 pm", "12-hour clock"},
      {"2025-06-21T12:30Z tomorrow", "after its time zone"},
      {"", "does not start with a date"},
  }));
  CHECK_THROWS_AS(parse_utc(text), InputError);
  CHECK_THROWS_WITH(parse_utc(text), mentions(cause));
}

}  // namespace
}  // namespace skybake
