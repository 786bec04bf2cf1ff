#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <set>

#include "layers/block/impostor.hpp"
#include "preset/preset.hpp"
#include "tests/layers/block_reference.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/sky.hpp"

namespace skybake::test {
namespace {

// One heap, 100 cells north of the camera.
const std::string heap = R"({
  "sun": {"azimuth_deg": 100, "elevation_deg": 30},
  "camera": {"position_m": [0, 0, 0], "fov_deg": 14},
  "layers": [{"type": "cloud_block", "name": "b", "cells": [40, 20, 40], "center_m": [0, 0, -4000]}]})";
const View on_heap = looking(0, 0, 14, {96, 48});

Image codes(std::vector<std::string> sets, double time_s = 0, Quality quality = Quality::standard,
            ivec2 size = on_heap.size) {
  return render(heap, {.view = {.size = size},
                       .time_s = time_s,
                       .sets = std::move(sets),
                       .settings = {quality},
                       .type = SampleType::u8,
                       .uses_camera = true});
}

Image linear(std::vector<std::string> sets, const View& view = on_heap) {
  return render(heap, {.view = view, .sets = std::move(sets), .channels = 4});
}

BlockReference reference_heap(double density) {
  const Sky sky = parse_preset(heap).at(0);
  return {{{40, 20, 40}, block::Form::heaps, sky.layers[0]->mixed_seed(sky.scene), 0.3F},
          density * 0.1 * 40};
}

dvec3 entry_along(const dvec3& direction) {
  return direction * (80.001 / -direction.z) + dvec3(0, 0, 100);
}

}  // namespace

TEST_CASE("a block of any proportions holds a shape that stays clear of its walls") {
  Random random(3);
  for (int trial = 0; trial < 60; ++trial) {
    ivec3 cells;
    for (int axis = 0; axis < 3; ++axis) cells[axis] = int(std::exp2(random.uniform(2, 6)));
    const block::Shape shape{cells, block::Form(trial % 2), random.next_bits(),
                             float(random.uniform(0.01, 1))};
    const std::vector<float> field = block::distance_field(shape);
    const ivec3 size = cells * block::voxels_per_cell;
    float at_walls = 1e9;
    for (int i = 0; i < int(field.size()); ++i) {
      const ivec3 voxel(i % size.x, i / size.x % size.y, i / size.x / size.y);
      if (glm::any(glm::equal(glm::min(voxel, size - 1 - voxel), ivec3(0)))) {
        at_walls = std::min(at_walls, field[i]);
      }
    }
    CAPTURE(trial, cells.x, cells.y, cells.z);
    REQUIRE(at_walls > block::detail_reach - 0.26);
    if (std::min({cells.x, cells.y, cells.z}) >= 8) REQUIRE(std::ranges::min(field) < 0);
  }
}

TEST_CASE("coverage is about the share of a block's floor that lies under cloud") {
  for (const float coverage : {0.1F, 0.3F, 0.6F}) {
    const BlockReference field({{96, 16, 96}, block::Form::heaps, 11, coverage}, 1);
    double covered = 0;
    for (int i = 0; i < 96 * 96; ++i) {
      const int row = i / 96;
      covered += field.depth({i % 96 - 47.5, -7.9, row - 47.5}, {0, 1, 0}) > 0 ? 1 : 0;
    }
    CHECK(covered / (96 * 96) == Approx(coverage).margin(0.07));
  }
}

TEST_CASE("a thin block dims as Beer and Lambert's law has it") {
  const Image thin = linear({"layers.b.density=0.005", "layers.b.softness=0"});
  const Image twice = linear({"layers.b.density=0.01", "layers.b.softness=0"});
  const BlockReference reference = reference_heap(0.005);
  double depth = 0;
  double twice_depth = 0;
  double expected = 0;
  for_each_pixel(thin, [&](int x, int y, dvec4 pixel) {
    twice_depth -= std::log(1 - pixel_at(twice, x, y).a);
    const dvec3 direction = direction_through(on_heap, dvec2(x, y) + 0.5);
    depth -= std::log(1 - pixel.a);
    expected += reference.depth(entry_along(direction), direction);
  });
  CHECK(twice_depth == Approx(2 * depth).epsilon(0.01));
  CHECK(depth == Approx(expected).epsilon(0.15));
}

TEST_CASE("a block is as bright as a path tracer finds, lit from the front, side and back") {
  const BlockReference reference = reference_heap(1);
  Random random(1);
  for (const double azimuth_deg : {165, 95, 40}) {
    const Image image = linear({fmt::format("sun.azimuth_deg={}", azimuth_deg)});
    dvec2 drawn(0);  // The left half and the right.
    dvec2 traced(0);
    for_each_pixel(image, [&](int x, int y, dvec4 pixel) {
      const dvec3 direction = direction_through(on_heap, dvec2(x, y) + 0.5);
      if (pixel.a < 1 || reference.depth(entry_along(direction), direction) < 10) return;
      // With no backdrop, the sun's irradiance is pi, and all the sky's radiance is 0.15.
      drawn[x / 48] += pixel.g;
      for (int path = 0; path < 40; ++path) {
        const double sunlight = reference.sunlight(entry_along(direction), direction,
                                                   direction_at(azimuth_deg, 30), random);
        traced[x / 48] += (0.15 + pi * sunlight) / 40;
      }
    });
    CAPTURE(azimuth_deg);
    REQUIRE(traced.x * traced.y > 0);
    CHECK(drawn.x == Approx(traced.x).epsilon(0.25));
    CHECK(drawn.y == Approx(traced.y).epsilon(0.25));
  }
}

TEST_CASE("spinning a block is the same as walking the camera and the sun around it") {
  const Image spun = codes({"layers.b.spin_dps=9"}, 10);
  CHECK(rms_difference(spun, codes({})) > 10);
  CHECK(rms_difference(spun, codes({"camera.position_m=[-4000,0,-4000]", "camera.yaw_deg=90",
                                    "sun.azimuth_deg=190"})) < 0.3);
}

TEST_CASE("a block looks the same at each quality, from far, near and inside") {
  for (const char* position : {"[0,0,0]", "[0,0,-2900]", "[0,-200,-4000]"}) {
    const std::vector<std::string> sets{std::string("camera.position_m=") + position};
    const Image high = codes(sets, 0, Quality::high, {240, 120});
    CAPTURE(position);
    CHECK(rms_difference(codes(sets, 0, Quality::standard, {240, 120}), high) < 2.5);
    CHECK(rms_difference(codes(sets, 0, Quality::draft, {240, 120}), high) < 5);
  }
}

TEST_CASE("a flight in through the wall and into the cloud never pops") {
  const auto frame = [](int index) {
    return codes({"camera.fov_deg=60", "layers.b.density=0.15",
                  fmt::format("camera.position_m=[0,-150,{}]", -2800 - 10 * index),
                  fmt::format("camera.roll_deg={}", 0.3 * index)},
                 0, Quality::standard, {48, 27});
  };
  std::vector<double> steps;
  Image last = frame(0);
  for (int index = 1; index < 130; ++index) {
    Image next = frame(index);
    steps.push_back(rms_difference(last, next));
    last = std::move(next);
  }
  CHECK(std::ranges::max(steps) > 1);
  for (std::size_t i = 1; i + 1 < steps.size(); ++i) {
    CAPTURE(i);
    REQUIRE(steps[i] < 1.5 * std::max(steps[i - 1], steps[i + 1]) + 0.5);
  }
}

TEST_CASE("the longest march reaches the far end of the block") {
  // Along the heaps of a long, thin block, whose optical depth is the same from both ends.
  const auto depth_from = [](double z_m, double azimuth_deg) {
    const Image image = render(heap, {.view = looking(azimuth_deg, 0, 0.01, {8, 8}),
                                      .sets = {"layers.b.cells=[12,12,256]", "layers.b.coverage=1",
                                               "layers.b.density=0.003",
                                               fmt::format("camera.position_m=[0,-120,{}]", z_m)},
                                      .settings = {Quality::high},
                                      .channels = 4});
    return -std::log(1 - pixel_at(image, 4, 4).a);
  };
  const double northward = depth_from(1200, 0);
  CHECK(northward > 0.2);
  CHECK(northward == Approx(depth_from(-9200, 180)).epsilon(0.1));
  CHECK(northward == Approx(depth_from(-4000, 0) + depth_from(-4000, 180)).epsilon(0.1));
}

TEST_CASE("billows loop without a jump") {
  std::vector<double> steps;
  for (int second = 0; second < 8; ++second) {
    const std::vector<std::string> sets{"loop_s=8", "layers.b.evolution=2"};
    steps.push_back(rms_difference(codes(sets, second), codes(sets, second + 1)));
  }
  std::ranges::sort(steps);
  CHECK(steps.front() > 0.3);
  CHECK(steps.back() < 2 * steps[4]);
}

TEST_CASE("a painted block shows its two colours as typed") {
  int lit = 0;
  int shaded = 0;
  for_each_pixel(linear({"layers.b.lit_color=[0.9,0.5,0]", "layers.b.shadow_color=[0.1,0.5,1]",
                         "layers.b.bands=2"}),
                 [&](int, int, dvec4 pixel) {
                   if (pixel.a < 1) return;
                   REQUIRE(pixel.g == Approx(0.5).margin(1e-4));
                   lit += int(pixel.r == Approx(0.9));
                   shaded += int(pixel.r == Approx(0.1));
                 });
  CHECK(lit > 50);
  CHECK(shaded > 50);
}

TEST_CASE("an impostor stays within 2 codes of the block, whichever frame came before") {
  const auto fly_by = [](double time_s, const std::string& impostors) {
    return codes({R"(camera.position_m={"keys":[[0,[-300,-200,0]],[10,[300,100,-200]]]})",
                  "layers.b.spin_dps=3", "layers.b.impostors=" + impostors},
                 time_s, Quality::standard, {320, 160});
  };
  for (const double time_s : {0.0, 3.1, 6.4, 9.2}) {
    const Image direct = fly_by(time_s, "false");
    const Image alone = fly_by(time_s, "true");
    fly_by(time_s - 0.1, "true");
    CHECK(largest_difference(alone, fly_by(time_s, "true")) == 0);
    double error = 0;
    double pixels = 0;
    for_each_pixel(direct, [&](int x, int y, dvec4 pixel) {
      error += std::abs(pixel.g - pixel_at(alone, x, y).g);
      pixels += pixel.g > 0 ? 1 : 0;
    });
    CHECK(error > 0);
    CHECK(error / pixels < 2);
  }
}

TEST_CASE("a slow fly-by shares few impostors, and a near block has none") {
  const double step_rad = glm::radians(1.5);
  std::set<std::array<double, 3>> eyes;
  for (int frame = 0; frame < 200; ++frame) {
    const dvec3 eye = 150.0 * direction_at(20 + 0.05 * frame, -12);
    const dvec3 taken_from =
        block::impostor_for(eye, {48, 8, 48}, step_rad, 1e-3).value_or(block::Impostor{}).eye;
    REQUIRE(glm::distance(taken_from, eye) < 1.4 * step_rad * 150);
    eyes.insert({taken_from.x, taken_from.y, taken_from.z});
  }
  CHECK(eyes.size() > 5);
  CHECK(eyes.size() < 14);
  CHECK_FALSE(block::impostor_for({0, 0, 60}, {48, 8, 48}, step_rad, 1e-3));
}

TEST_CASE("a block of too many cells is refused") {
  CHECK_THROWS_WITH(parse_preset(heap, {"layers.b.cells=[256,256,256]"}).at(0),
                    mentions("larger cell_size_m"));
}

}  // namespace skybake::test
