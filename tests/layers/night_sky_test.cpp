#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "astro/ephemeris.hpp"
#include "layers/space/star_list.hpp"
#include "support/errors.hpp"
#include "support/random.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/sky.hpp"
#include "tests/support/sky_sums.hpp"
#include "tests/support/workspace.hpp"

namespace skybake::test {
namespace {

const std::string stars = R"({"layers": [{"type": "stars"}]})";
const std::string bare_stars = R"({"layers": [{"type": "stars", "milky_way": 0}]})";
// The brightest star of the catalogue, Sirius, with nothing else.
const std::string one_star = R"({
  "sun": {"utc": "2025-01-15T22:00Z", "latitude_deg": 40, "longitude_deg": 0},
  "layers": [{"type": "stars", "count": 1, "milky_way": 0}]})";

Ephemeris winter_night() { return ephemeris_at(parse_utc("2025-01-15T22:00Z"), 40, 0); }

dvec3 equatorial(double ascension_deg, double declination_deg) {
  const double ascension = glm::radians(ascension_deg);
  const double declination = glm::radians(declination_deg);
  return {std::cos(declination) * std::cos(ascension), std::cos(declination) * std::sin(ascension),
          std::sin(declination)};
}

dvec3 sirius() { return winter_night().equatorial_to_world * equatorial(101.287, -16.716); }

// Turns a view so that `seen`, given in the picture's axes, shows `direction`.
View showing(const dvec3& direction, const dvec3& seen, View view) {
  const dvec3 from = glm::normalize(view.axes * seen);
  view.axes =
      rotation_about(glm::cross(from, direction), degrees_between(from, direction)) * view.axes;
  return view;
}

}  // namespace

TEST_CASE("the summed light of stars and Milky Way is the same from 128 to 1024 px") {
  for (const std::string& preset : {stars, bare_stars}) {
    const double fine = light_in(preset, {looking(0, 0, 90, {1024, 1024})}).total;
    for (const int side : {128, 300}) {
      CHECK(light_in(preset, {looking(0, 0, 90, {side, side})}).total / fine ==
            Approx(1).margin(0.03));
    }
  }
}

TEST_CASE("the most stars in the widest pixels are all summed") {
  // If llvmpipe cut the loop short, the wide pixels toward the galaxy's centre would lose light.
  const auto total = [](int side) {
    return light_in(stars, {looking(-12, 16, 90, {side, side}), 0, {"layers.0.count=200000"}})
        .total;
  };
  CHECK(total(16) / total(128) == Approx(1).margin(0.05));
}

TEST_CASE("one star gives the same light at a face's centre, at its corner and near a pole") {
  const double expected = light_in(one_star, {looking_at(sirius(), 20, {256, 256})}).total;
  REQUIRE(expected > 0);
  for (const int side : {128, 384}) {
    const View face = looking(0, 0, 90, {side, side});
    const View panorama{Projection::equirect, {4 * side, 2 * side}};
    for (const View& view :
         {showing(sirius(), {0, 0, 1}, face), showing(sirius(), {0.85, 0.85, 1}, face),
          showing(sirius(), {0, 1, std::tan(glm::radians(5.0))}, panorama)}) {
      CHECK(light_in(one_star, {view}).total / expected == Approx(1).margin(0.02));
    }
  }
}

TEST_CASE("a star on the very corner of a cube shares its light among three faces") {
  const double expected = light_in(one_star, {looking_at(sirius(), 20, {256, 256})}).total;
  const dvec3 corner = glm::normalize(dvec3(1, 1, -1));
  const dvec3 axis = glm::cross(sirius(), corner);
  Shot shot{.view = looking(0, 0, 90, {128, 128}),
            .time_s = 1,
            .sets = {fmt::format("layers.stars.spin_axis=[{},{},{}]", axis.x, axis.y, axis.z),
                     fmt::format("layers.stars.spin_dps={}", degrees_between(sirius(), corner))}};
  double total = 0;
  for (int turn = 0; turn < 3; ++turn) {
    shot.view.axes = rotation_about(corner, 120) * shot.view.axes;
    total += light_in(one_star, shot).total;
  }
  CHECK(total / expected == Approx(1).margin(0.02));
}

TEST_CASE("a star keeps its light while it crosses a pixel") {
  std::vector<double> totals;
  for (int frame = 0; frame < 32; ++frame) {
    const View view = showing(sirius(), {frame / 32.0 / 64, frame / 32.0 / 64, 1},
                              looking(0, 0, 2 * glm::degrees(std::atan(0.25)), {32, 32}));
    totals.push_back(light_in(one_star, {.view = view, .sets = {"layers.stars.glow=0"}}).total);
  }
  CHECK(std::ranges::max(totals) / std::ranges::min(totals) < 1.02);
}

TEST_CASE("utc puts the catalogue's stars where the almanac has them") {
  const std::array<dvec2, 3> known{{{101.287, -16.716}, {88.793, 7.407}, {79.172, 45.998}}};
  for (const dvec2& star : known) {  // Sirius, Betelgeuse and Capella.
    const dvec3 direction = winter_night().equatorial_to_world * equatorial(star.x, star.y);
    const View view = showing(direction, {0.01, 0.005, 1}, looking(0, 0, 8, {96, 96}));
    const SummedLight light = light_in(one_star, {.view = view, .sets = {"layers.stars.count=15"}});
    CHECK(degrees_between(light.centre, direction) < 0.02);
  }
}

TEST_CASE("the Milky Way's axes point to Sagittarius A* and to Coma Berenices") {
  CHECK(degrees_between(equatorial_to_galactic() * equatorial(266.417, -29.008), {1, 0, 0}) < 0.1);
  CHECK(degrees_between(equatorial_to_galactic() * equatorial(192.859, 27.128), {0, 0, 1}) < 0.01);
}

TEST_CASE("invented stars have the real sky's counts and colours") {
  const std::vector<Star> invented = invented_stars(9000, 5);
  for (const auto& [magnitude, hipparcos] : {std::pair{2, 49}, {4, 511}, {6, 4968}}) {
    const double limit = magnitude;
    CHECK(std::ranges::count_if(invented, [&](const Star& star) {
            return star.magnitude < limit;
          }) == Approx(hipparcos).epsilon(0.05));
  }
  dvec3 mean(0);
  for (const Star& star : invented) mean += star.direction / 9000.0;
  CHECK(glm::length(mean) < 0.03);
  CHECK(star_color(1.85).r > 2 * star_color(1.85).b);    // Betelgeuse.
  CHECK(star_color(-0.2).b > 1.3 * star_color(-0.2).r);  // Spica.
}

TEST_CASE("a catalogue is read as editors save it, and a bad line is named") {
  const Workspace folder;
  const auto read = [&](std::string_view text) {
    return catalogued_stars(folder.write("stars.txt", text));
  };
  CHECK(read("\xEF\xBB\xBF# Dec RA Mag\r\n10 5 3\r\n\r\n-20 6 1\r\n").front().magnitude == 1);
  for (const char* text : {"10 5 3\nVega\n", "10 5 3\n100 5 3\n", "10 5 3\n10 250 3\n"}) {
    CHECK_THROWS_WITH(read(text), mentions("stars.txt:2"));
  }
}

TEST_CASE("twinkling moves and loops") {
  const auto at = [](double time_s) {
    return render(bare_stars, {.view = looking(0, 0, 30, {64, 64}),
                               .time_s = time_s,
                               .sets = {"loop_s=3.7", "layers.stars.twinkle=0.5"}});
  };
  const double step = rms_difference(at(0.01), at(0.03));
  CHECK(step > 0);
  CHECK(rms_difference(at(3.69), at(0.01)) < 2 * step);
}

TEST_CASE("daylight hides the stars") {
  const std::string preset = R"({"layers": [{"type": "gradient"}, {"type": "stars"}]})";
  const View view = looking(0, 40, 40, {48, 48});
  CHECK(largest_difference(
            render(preset, {view}),
            render(preset, {.view = view, .sets = {"layers.stars.enabled=false"}})) == 0);
}

TEST_CASE("the dark side of the moon hides the stars") {
  const std::string preset = R"({"layers": [{"type": "stars", "milky_way": 0, "count": 40000},
    {"type": "moon", "radius_deg": 12, "phase": 0, "glow": 0, "earthshine": 0}]})";
  const View within = looking(20, 22, 14, {64, 64});
  CHECK(light_in(preset, {within}).total < 1e-9);
  CHECK(light_in(preset, {.view = within, .sets = {"layers.moon.opacity=0"}}).total > 1e-5);
}

TEST_CASE("the moon's lit share follows its phase, on the right while it waxes") {
  const std::string preset = R"({"layers": [{"type": "moon", "radius_deg": 2, "tilt_deg": 0,
    "glow": 0, "earthshine": 0}]})";
  const View view = looking(20, 22, 5, {100, 100});
  const auto shot_at = [&](double phase) {
    return Shot{.view = view, .sets = {fmt::format("layers.moon.phase={}", phase)}};
  };
  const auto lit_px = [&](double phase) {
    double count = 0;
    for_each_pixel(render(preset, shot_at(phase)),
                   [&](int, int, dvec4 pixel) { count += int(pixel.g > 0.01); });
    return count;
  };
  const double full_px = lit_px(0.5);
  CHECK(std::sqrt(full_px / pi) == Approx(40).margin(1));
  for (const double phase : {0.15, 0.25, 0.4, 0.75}) {
    CHECK(lit_px(phase) / full_px == Approx((1 - std::cos(2 * pi * phase)) / 2).margin(0.03));
    CHECK((glm::dot(light_in(preset, shot_at(phase)).centre, view.axes[0]) > 0) == (phase < 0.5));
  }
}

TEST_CASE("under utc the moon stands where the ephemeris has it, and its crescent faces the sun") {
  const std::string preset =
      R"({"sun": {"utc": "2025-04-02", "latitude_deg": 0, "longitude_deg": 0},
    "layers": [{"type": "moon", "radius_deg": 2, "glow": 0, "earthshine": 0}]})";
  Random random(3);
  // Four days after and before new moons.
  for (const char* utc : {"2025-04-02T19:00Z", "2025-09-17T04:00Z", "2025-12-24T12:00Z"}) {
    const double latitude_deg = std::round(random.uniform(-60, 60));
    const Ephemeris sky = ephemeris_at(parse_utc(utc), latitude_deg, 0);
    const SummedLight light =
        light_in(preset, {.view = looking_at(sky.moon_direction, 5, {100, 100}),
                          .sets = {fmt::format("sun.utc={}", utc),
                                   fmt::format("sun.latitude_deg={}", latitude_deg)}});
    CHECK(degrees_between(light.centre, sky.moon_direction) == Approx(1.4).margin(0.35));
    CHECK(degrees_between(glm::cross(sky.moon_direction, light.centre),
                          glm::cross(sky.moon_direction, sky.sun_direction)) < 12);
  }
}

}  // namespace skybake::test
