#include <fmt/format.h>

#include <algorithm>

#include "preset/preset.hpp"
#include "support/random.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/sky_sums.hpp"

namespace skybake::test {
namespace {

const std::string nebula = R"({"layers": [{"type": "nebula", "elevation_deg": 0}]})";
const std::string aurora = R"({"layers": [{"type": "aurora"}]})";
// North, with its pole up. White all over, so that brightness shows the light alone.
const std::string planet = R"({"sun": {"direction": [0, 0, 1]}, "layers": [{"type": "planet",
  "elevation_deg": 0, "radius_deg": 5, "tilt_deg": 0, "lean_deg": 30, "colors": ["#ffffff"],
  "atmosphere": 0, "night_light": 0, "rings": true, "ring_density": 0}]})";
const double planet_distance = 1 / std::sin(glm::radians(5.0));

// Radiance and alpha toward a point, given in the planet's radii from its centre.
dvec4 planet_toward(const dvec3& point, const std::vector<std::string>& sets) {
  const View view = looking_at(point - dvec3(0, 0, planet_distance), 0.01, {1, 1});
  return pixel_at(render(planet, {.view = view, .sets = sets, .channels = 4}), 0, 0);
}

std::string sun_at(const dvec3& toward) {
  return fmt::format("sun.direction=[{},{},{}]", toward.x, toward.y, toward.z);
}

}  // namespace

TEST_CASE("a nebula of any seed has a bright core, dust that hides, and gaps that do not") {
  const View panorama{Projection::equirect, {128, 64}};
  for (const int seed : {1, 2, 3}) {
    std::vector<double> brightness;
    int hidden = 0;
    int open = 0;
    const Shot shot{.view = panorama, .sets = {fmt::format("seed={}", seed)}, .channels = 4};
    for_each_pixel(render(nebula, shot), [&](int, int, dvec4 pixel) {
      brightness.push_back(brightest_channel(Color(pixel)));
      hidden += int(pixel.a > 0.98);
      open += int(pixel.a < 0.3);
    });
    std::ranges::sort(brightness);
    CHECK(brightness.back() > 0.4);
    CHECK(brightness[brightness.size() / 2] < 0.08);
    CHECK(hidden > 100);
    CHECK(open > 1000);
  }
}

TEST_CASE("a nebula keeps to its palette and its region, and quality keeps its brightness") {
  Shot shot{.view = looking(0, 0, 100, {96, 96}),
            .sets = {"layers.nebula.radius_deg=30", R"(layers.nebula.colors=["#ff0000"])"},
            .channels = 4};
  double beyond = 0;
  for_each_pixel(render(nebula, shot), [&](int x, int y, dvec4 pixel) {
    const dvec3 direction = direction_through(shot.view, {x + 0.5, y + 0.5});
    if (degrees_between(direction, {0, 0, -1}) > 29) beyond = std::max({beyond, pixel.r, pixel.a});
  });
  CHECK(beyond < 1e-3);
  const SummedLight standard = light_in(nebula, shot);
  CHECK(standard.color.r > 50 * standard.color.g);
  for (const Quality quality : {Quality::draft, Quality::high}) {
    shot.settings.quality = quality;
    CHECK(light_in(nebula, shot).total / standard.total == Approx(1).margin(0.1));
  }
}

TEST_CASE("a planet covers the solid angle of its radius, even when smaller than a pixel") {
  for (const double radius_deg : {0.05, 0.4, 3.0}) {
    const Shot shot{.view = looking(0.07, 0.03, 16, {64, 64}),
                    .sets = {fmt::format("layers.planet.radius_deg={}", radius_deg)},
                    .channels = 4};
    double covered_px = 0;
    for_each_pixel(render(planet, shot), [&](int, int, dvec4 pixel) { covered_px += pixel.a; });
    const double radius_px = 32 * std::tan(glm::radians(radius_deg)) / std::tan(glm::radians(8.0));
    CHECK(covered_px / (pi * radius_px * radius_px) == Approx(1).margin(0.03));
  }
}

TEST_CASE("a planet follows Lambert's law, and air softens its terminator and gives it a rim") {
  const dvec3 point(0, 0, 1);
  const double full = planet_toward(point, {}).g;
  for (const double angle_deg : {30.0, 60.0, 80.0}) {
    CHECK(planet_toward(point, {sun_at(direction_at(180 - angle_deg, 0))}).g / full ==
          Approx(std::cos(glm::radians(angle_deg))).margin(0.01));
  }
  const std::string set_sun = sun_at(direction_at(86, 0));
  const std::string air = "layers.planet.atmosphere=1";
  CHECK(planet_toward(point, {set_sun, air}).r > 4 * planet_toward(point, {set_sun}).r);
  CHECK(planet_toward({1.016, 0, 0}, {air}).b > 0.005);
  CHECK(planet_toward({1.016, 0, 0}, {}).b < 1e-6);
}

TEST_CASE("rings and globe shade each other where the geometry says") {
  const dmat3 lean = rotation_about({1, 0, 0}, 30);
  const dvec3 pole = lean[1];
  const std::string dense = "layers.planet.ring_density=100";
  Random random(1);
  int shaded_rings = 0;
  int shaded_ground = 0;
  for (int trial = 0; trial < 60; ++trial) {
    const dvec3 sun = lean * direction_at(random.uniform(60, 120), random.uniform(5, 25));
    const dvec3 on_ring = lean * direction_at(random.uniform(230, 290), 0) * 1.7;
    const double miss = glm::length(glm::cross(on_ring, sun));
    if (std::abs(miss - 1) > 0.05) {
      CHECK((planet_toward(on_ring, {dense, sun_at(sun)}).g < 1e-3) == (miss < 1));
      shaded_rings += int(miss < 1);
    }

    const dvec3 low_sun = lean * direction_at(180, -random.uniform(15, 30));
    const dvec3 ground = lean * direction_at(random.uniform(160, 200), random.uniform(8, 45));
    const double crossing =
        glm::length(ground - low_sun * glm::dot(ground, pole) / glm::dot(low_sun, pole));
    const double kept = planet_toward(ground, {dense, sun_at(low_sun)}).g /
                        planet_toward(ground, {sun_at(low_sun)}).g;
    if (crossing < 1.26 || crossing > 2.36) CHECK(kept > 0.99);
    if (crossing > 1.4 && crossing < 1.8) {
      CHECK(kept < 0.1);
      ++shaded_ground;
    }
  }
  CHECK(shaded_rings > 5);
  CHECK(shaded_ground > 5);
}

TEST_CASE("by day a planet adds to the sky, and its night side is the sky's own colour") {
  const std::string preset = R"({"sun": {"azimuth_deg": 90, "elevation_deg": 1.5}, "layers": [
    {"type": "planet", "elevation_deg": 40, "night_light": 0}, {"type": "atmosphere"}]})";
  const View view = looking(0, 40, 20, {9, 9});
  const Image with = render(preset, {view});
  const Image without = render(preset, {.view = view, .sets = {"layers.planet.opacity=0"}});
  CHECK(pixel_at(with, 1, 4).b / pixel_at(without, 1, 4).b == Approx(1).margin(0.01));
  CHECK(pixel_at(with, 7, 4).g > 1.2 * pixel_at(without, 7, 4).g);
}

TEST_CASE("a straight aurora starts 100 km up, is green below and red above") {
  const Shot shot{.view = looking(0, 45, 80, {1, 320}),
                  .sets = {"layers.aurora.folds=0", "layers.aurora.curtains=1",
                           "layers.aurora.rays=0", "layers.aurora.distance_m=200000"}};
  const Image column = render(aurora, shot);
  const auto at_height = [&](double height_km) {
    const double angle = 200e3 / planet_radius_m;
    const double radius_m = planet_radius_m + 1000 * height_km;
    const double elevation =
        std::atan2(radius_m * std::cos(angle) - planet_radius_m, radius_m * std::sin(angle));
    return pixel_at(column, 0,
                    int(160 * (1 - std::tan(elevation - pi / 4) / std::tan(glm::radians(40.0)))));
  };
  CHECK(at_height(110).g > 3 * at_height(88).g);
  CHECK(at_height(110).g > 3 * at_height(110).r);
  CHECK(at_height(250).r > 2 * at_height(250).g);
}

TEST_CASE("an aurora moves as fast across a loop's end, and after years, as at any time") {
  const auto change = [](double from_s, double to_s, const std::vector<std::string>& sets) {
    Shot shot{.view = looking(0, 30, 60, {64, 48}), .time_s = from_s, .sets = sets};
    shot.settings.quality = Quality::draft;
    const Image before = render(aurora, shot);
    shot.time_s = to_s;
    return rms_difference(before, render(aurora, shot));
  };
  const double usual = change(0.1, 0.2, {"loop_s=7"});
  CHECK(usual > 1e-4);
  CHECK(change(6.95, 0.05, {"loop_s=7"}) / usual == Approx(1).margin(0.3));
  const double late = change(1e9, 1e9 + 0.1, {}) / usual;
  CHECK((late > 0.3 && late < 3));
}

TEST_CASE("space layers and a further sun's glare look the same from two faces") {
  const std::string preset = R"({"sun": {"azimuth_deg": 44, "elevation_deg": 5}, "layers": [
    {"type": "stars"}, {"type": "nebula"}, {"type": "aurora"}, {"type": "sun"},
    {"type": "sun", "name": "second", "direction": [1, 1, -1]},
    {"type": "planet", "kind": "rocky", "azimuth_deg": 45, "elevation_deg": -15, "rings": true}]})";
  // Each view is a face with its rim moved out, so that the two share a column of rays.
  constexpr int side = 65;
  const double fov_deg = 2 * glm::degrees(std::atan(side / (side - 1.0)));
  const Image north = render(preset, {looking(0, 0, fov_deg, {side, side})});
  const Image east = render(preset, {looking(90, 0, fov_deg, {side, side})});
  double across = 0;
  double inside = 0;
  for (int y = 0; y < side; ++y) {
    across += glm::distance(pixel_at(north, side - 1, y), pixel_at(east, 0, y));
    inside += glm::distance(pixel_at(east, 1, y), pixel_at(east, 0, y));
  }
  CHECK(across < 0.05 * inside);
}

TEST_CASE("space layers refuse what they cannot draw") {
  CHECK_THROWS_WITH(parse_preset(planet, {"layers.planet.ring_outer=1.2"}), mentions("no width"));
  CHECK_THROWS_WITH(parse_preset(planet, {"loop_s=10", "layers.planet.turn_dps=5"}),
                    mentions("multiple of 36"));
  CHECK_THROWS_WITH(parse_preset(nebula, {"layers.nebula.colors=[[1,0,0],[1,0,0],[1,0,0],[1,0,0],["
                                          "1,0,0],[1,0,0],[1,0,0],[1,0,0]]"}),
                    mentions("at most 7"));
}

}  // namespace skybake::test
