#include <fmt/format.h>

#include <algorithm>

#include "support/random.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/sky.hpp"

namespace skybake::test {
namespace {

const std::string only_fog = R"({"layers": [{"type": "fog"}]})";
const std::string sea_of_fog = R"({
  "sun": {"elevation_deg": 20}, "camera": {"position_m": [0, 420, 0]},
  "layers": [{"type": "fog", "visibility_m": 150, "base_m": 250, "height_m": 15, "banks": 2}]})";
const View over_the_sea = looking(100, -15, 40, {64, 36});

double extinction_per_m(double visibility_m) { return std::log(50.0) / visibility_m; }

}  // namespace

TEST_CASE("even fog dims as Beer and Lambert's law has it, around a round planet") {
  Random random(5);
  for (int trial = 0; trial < 12; ++trial) {
    const double visibility_m = std::exp(random.uniform(6, 11));
    const double height_m = random.uniform(10, 400);
    const double base_m = random.uniform(0, 300);
    const double eye_m = random.uniform(430, 900);
    const View view = looking(0, 0, 120, {1, 40});
    const Image image = render(
        only_fog,
        {.view = view,
         .sets = {"layers.fog.banks=0", fmt::format("layers.fog.visibility_m={}", visibility_m),
                  fmt::format("layers.fog.height_m={}", height_m),
                  fmt::format("layers.fog.base_m={}", base_m),
                  fmt::format("camera.position_m=[0,{},0]", eye_m)},
         .channels = 4});
    for_each_pixel(image, [&](int x, int y, dvec4 pixel) {
      const dvec3 direction = direction_through(view, dvec2(x, y) + 0.5);
      dvec3 at_m(0, planet_radius_m + eye_m, 0);
      double depth = 0;
      for (double altitude_m = eye_m; altitude_m > 0 && altitude_m < 8000;) {
        at_m += 2.0 * direction;
        altitude_m = glm::length(at_m) - planet_radius_m;
        depth += 2 * extinction_per_m(visibility_m) *
                 std::exp(-std::max(altitude_m - base_m, 0.0) / height_m);
      }
      CAPTURE(trial, y);
      REQUIRE(1 - pixel.a == Approx(std::exp(-depth)).margin(0.006));
    });
  }
}

TEST_CASE("fog ends at the land behind it") {
  const std::string land = R"({"camera": {"position_m": [0, 5000, 0]}, "layers": [
    {"type": "mountains", "ranges": 1},
    {"type": "fog", "visibility_m": 2000, "base_m": 10000, "banks": 0, "color": [0, 0, 0]}]})";
  const View view = looking(0, -55, 40, {4, 16});
  const Image clear = render(land, {.view = view, .sets = {"layers.fog.opacity=0"}});
  for_each_pixel(render(land, {.view = view}), [&](int x, int y, dvec4 pixel) {
    // The mountains' plain lies 420 m below any camera.
    const double distance_m = 420 / -direction_through(view, dvec2(x, y) + 0.5).y;
    REQUIRE(pixel.g / pixel_at(clear, x, y).g ==
            Approx(std::exp(-extinction_per_m(2000) * distance_m)).epsilon(0.01));
  });
}

TEST_CASE("deep fog reflects nearly all the light that falls on it") {
  const Image image = render(only_fog, {.view = looking(0, -50, 1, {1, 1}),
                                        .sets = {"layers.fog.banks=0", "layers.fog.visibility_m=20",
                                                 "layers.fog.base_m=2000", "sun.elevation_deg=50",
                                                 "camera.position_m=[0,4000,0]"}});
  // With no backdrop, the sun makes a white card that faces it 1, and the sky adds 0.15.
  CHECK(pixel_at(image, 0, 0).g == Approx(std::sin(glm::radians(50.0)) + 0.15).epsilon(0.2));
}

TEST_CASE("fog banks move at the speed of the wind") {
  const auto frozen = [](double time_s, const std::string& position) {
    return render(sea_of_fog, {.view = over_the_sea,
                               .time_s = time_s,
                               .sets = {"layers.fog.evolution=0", "layers.fog.wind_mps=4",
                                        "camera.position_m=" + position}});
  };
  const Image start = frozen(0, "[0,420,0]");
  CHECK(rms_difference(start, frozen(100, "[0,420,0]")) > 0.02);
  CHECK(rms_difference(start, frozen(100, "[400,420,0]")) < 1e-4);
  CHECK(rms_difference(start, frozen(1e6, "[4000000,420,0]")) < 1e-4);
}

TEST_CASE("no line shows where a mist and a sea of fog change places along the ray") {
  const Image image = render(R"({"camera": {"position_m": [0, 420, 0]}, "layers": [
    {"type": "fog", "name": "mist", "visibility_m": 2000, "base_m": 250, "height_m": 130, "banks": 0,
     "color": [1, 0, 0]},
    {"type": "fog", "visibility_m": 50, "base_m": 250, "height_m": 6, "banks": 0}]})",
                             {.view = looking(0, -23.5, 40, {1, 400})});
  for (int y = 1; y < image.height() - 1; ++y) {
    const double between = (pixel_at(image, 0, y - 1).g + pixel_at(image, 0, y + 1).g) / 2;
    REQUIRE(pixel_at(image, 0, y).g == Approx(between).margin(0.005));
  }
  CHECK(pixel_at(image, 0, 399).g > pixel_at(image, 0, 0).g + 0.1);
}

TEST_CASE("thin fog draws no pillar of glow below a low sun") {
  const auto below = [](double azimuth_deg) {
    const Image image =
        render(R"({"sun": {"azimuth_deg": 0, "elevation_deg": 6},
      "camera": {"position_m": [0, 420, 0]},
      "layers": [{"type": "atmosphere"}, {"type": "fog", "banks": 0}]})",
               {.view = looking(azimuth_deg, -85, 1, {1, 1}), .settings = {.only = {"fog"}}});
    return pixel_at(image, 0, 0).g;
  };
  CHECK(below(0) / below(180) == Approx(1).margin(0.2));
}

TEST_CASE("fog loops without a jump") {
  const int frames = 12;
  const auto frame = [](int index) {
    return render(sea_of_fog, {.view = over_the_sea, .time_s = 1.0 * index, .sets = {"loop_s=12"}});
  };
  std::vector<double> steps;
  Image last = frame(0);
  for (int index = 1; index <= frames; ++index) {
    Image next = frame(index);
    steps.push_back(rms_difference(last, next));
    last = std::move(next);
  }
  std::ranges::sort(steps);
  CHECK(steps.front() > 0);
  CHECK(steps.back() < 2 * steps[frames / 2]);
}

TEST_CASE("fog looks the same at each quality") {
  const auto at = [](const std::string& preset, Quality quality) {
    return render(preset, {.view = over_the_sea, .settings = {quality}, .type = SampleType::u8});
  };
  for (const std::string& preset : {only_fog, sea_of_fog}) {
    const Image high = at(preset, Quality::high);
    CHECK(rms_difference(at(preset, Quality::standard), high) < 1.5);
    CHECK(rms_difference(at(preset, Quality::draft), high) < 4);
  }
}

}  // namespace skybake::test
