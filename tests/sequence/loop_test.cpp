#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <vector>

#include "preset/preset.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/gpu.hpp"
#include "tests/support/sky.hpp"

namespace skybake::test {
namespace {

struct Loop {
  const char* name;
  double loop_s;
  const char* layers;
  double pitch_deg;
  double fov_deg;
  int frame_count = 24;
};

const std::vector<Loop> moving_layers{
    {"cloud plane", 20, R"({"type": "cloud_plane"})", 50, 90},
    {"keyed wind", 20,
     R"({"type": "cloud_plane", "wind_mps": {"keys": [[0, 10], [10, 14], [20, 10]]}})", 50, 90},
    {"cloud volume", 20, R"({"type": "cloud_volume"})", 35, 70, 20},
    {"cloud block", 20, R"({"type": "cloud_block", "cells": [32, 8, 32], "evolution": 1})", 13, 15,
     12},
    {"fog", 20, R"({"type": "fog", "banks": 2, "visibility_m": 3000})", 15, 40},
    {"twinkle", 0.5, R"({"type": "stars", "twinkle": 1})", 20, 30},
    {"aurora", 8, R"({"type": "aurora", "azimuth_deg": 0})", 25, 60},
    {"planet", 20,
     R"({"type": "planet", "kind": "rocky", "azimuth_deg": 0, "elevation_deg": 20,
           "radius_deg": 15, "turn_dps": 18, "light_direction": [0, 0, 1]})",
     20, 35, 120},
    {"spin", 20, R"({"type": "sun", "direction": [0, 1, 0.3], "radius_deg": 20, "spin_dps": 18})",
     90, 90},
};

/// The mean of the picture's light and its spread: cover and contrast, for clouds.
dvec2 mean_and_deviation(const Image& image) {
  dvec2 sums(0);
  for (const double sample : image.samples<float>()) sums += dvec2(sample, sample * sample);
  sums /= double(image.samples<float>().size());
  return {sums.x, std::sqrt(sums.y - sums.x * sums.x)};
}

/// Unlike a root mean square, this grows in step with how far a sharp edge moves.
double mean_difference(const Image& a, const Image& b) {
  double sum = 0;
  for_each_pixel(
      a, [&](int x, int y, const dvec4& pixel) { sum += glm::distance(pixel, pixel_at(b, x, y)); });
  return sum / (a.width() * a.height());
}

TEST_CASE("every moving layer closes its loop, with no jump and no pulse") {
  const Loop loop = GENERATE(from_range(moving_layers));
  INFO(loop.name);
  const int frame_count = loop.frame_count;
  const std::string preset =
      fmt::format(R"({{"loop_s": {}, "layers": [{}]}})", loop.loop_s, loop.layers);
  const auto at = [&](double time_s) {
    return render(preset,
                  {.view = looking(0, loop.pitch_deg, loop.fov_deg, {64, 36}), .time_s = time_s});
  };
  std::vector<Image> frames;
  frames.reserve(frame_count);
  for (int frame = 0; frame < frame_count; ++frame) {
    frames.push_back(at(loop.loop_s * frame / frame_count));
  }

  std::vector<double> steps;
  double farthest = 0;
  for (int frame = 0; frame < frame_count; ++frame) {
    steps.push_back(mean_difference(frames[frame], frames[(frame + 1) % frame_count]));
    farthest = std::max(farthest, mean_difference(frames[frame], frames[0]));
  }
  CHECK(steps.back() <= 1.5 * std::max(steps.front(), steps[frame_count - 2]));
  std::ranges::sort(steps);
  const double median = steps[frame_count / 2];
  REQUIRE(farthest > 2 * median);  // It moves far enough that a cut would show.
  CHECK(steps.back() <= 2 * median);

  // Time is reduced by the loop, so only the instant before the end shows whether the ends meet.
  CHECK(mean_difference(at(loop.loop_s * (1 - 1e-6)), frames[0]) < 0.02 * median);
  CHECK(mean_difference(at(loop.loop_s * 1000000.25), frames[frame_count / 4]) < 0.02 * median);

  // Two copies of a drifting field weigh the same a quarter of the way round.
  const auto quarter = [&](int i) { return mean_and_deviation(frames[i * frame_count / 4]); };
  const dvec2 unblended = quarter(0) + quarter(2);
  const dvec2 blended = quarter(1) + quarter(3);
  CHECK(blended.x / unblended.x == Approx(1).margin(0.2));
  CHECK(blended.y / unblended.y == Approx(1).margin(0.15));
}

TEST_CASE("every moving layer moves as smoothly after 12 days, whatever was drawn before") {
  const Loop loop = GENERATE(from_range(moving_layers));
  INFO(loop.name);
  const std::string preset = fmt::format(R"({{"layers": [{}]}})", loop.layers);
  const View view = looking(0, loop.pitch_deg, loop.fov_deg, {64, 36});
  // After a million seconds a float steps by 1/16 s, which would give two of these frames one time.
  constexpr double late_s = 1e6;
  constexpr double frame_s = 1.0 / 24;
  const auto at = [&](double time_s) { return render(preset, {view, time_s}); };
  const double early = mean_difference(at(0), at(frame_s));
  const std::array late{at(late_s), at(late_s + frame_s), at(late_s + 2 * frame_s)};
  const double step = mean_difference(late[0], late[1]);
  CHECK(mean_difference(late[1], late[2]) / step == Approx(1).margin(0.5));
  CHECK(std::abs(std::log2(step / early)) < 1);

  // A renderer with no past, and other tiles, gives the same bits.
  Renderer alone(gpu());
  alone.prepare(parse_preset(preset).at(late_s + 2 * frame_s), {.tile_px = 23}, {&view, 1});
  Image image(view.size.x, view.size.y, 3, SampleType::f32);
  alone.draw(view, image);
  CHECK(largest_difference(image, late[2]) == 0);
}

}  // namespace
}  // namespace skybake::test
