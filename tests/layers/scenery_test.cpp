#include <fmt/format.h>

#include <algorithm>

#include "image/codec.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/sky.hpp"
#include "tests/support/workspace.hpp"

namespace skybake::test {
namespace {

const char* const sheet = R"({"layers": [{"type": "cloud_plane", "altitude_m": 2002}]})";

// Straight up from 2000 m below the sheet: a pixel is 20 m.
Shot overhead(double time_s, std::vector<std::string> sets) {
  View view{.size = {96, 96}, .fov_deg = 2 * glm::degrees(std::atan(0.48))};
  view.axes = {{1, 0, 0}, {0, 0, 1}, {0, 1, 0}};  // East is right, and south is down.
  return {.view = view, .time_s = time_s, .sets = std::move(sets), .channels = 4};
}

// The whole-pixel shift that best carries the cover of `from` to that of `to`.
ivec2 shift_between(const Image& from, const Image& to) {
  ivec2 best(0);
  double least = 1e30;
  for (int shift = 0; shift < 25 * 25; ++shift) {
    const ivec2 by(shift % 25 - 12, shift / 25 - 12);
    double sum = 0;
    for (int y = 12; y < 84; y += 2) {
      for (int x = 12; x < 84; x += 2) {
        sum += std::abs(pixel_at(from, x, y).a - pixel_at(to, x + by.x, y + by.y).a);
      }
    }
    if (sum < least) {
      least = sum;
      best = by;
    }
  }
  return best;
}

double mean_alpha(const Image& image) {
  double sum = 0;
  for_each_pixel(image, [&](int, int, dvec4 pixel) { sum += pixel.a; });
  return sum / (image.width() * image.height());
}

TEST_CASE("a cloud plane scrolls at the wind's speed and bearing, at any time") {
  const double start_s = GENERATE(0.0, 1e6, 1e9);
  // 200 m toward a bearing whose sine and cosine are 0.6 and 0.8.
  const std::vector<std::string> sets{"layers.0.wind_mps=25", "layers.0.wind_toward_deg=36.8699",
                                      "layers.0.softness=1", "layers.0.coverage=0.5"};
  const Image before = render(sheet, overhead(start_s, sets));
  CHECK(shift_between(before, render(sheet, overhead(start_s + 8, sets))) == ivec2(6, -8));
}

TEST_CASE("evolution changes the shapes, and 0 freezes them") {
  const auto change_with = [](const char* evolution) {
    const std::vector<std::string> sets{"layers.0.wind_mps=0", evolution};
    return rms_difference(render(sheet, overhead(0, sets)), render(sheet, overhead(90, sets)));
  };
  CHECK(change_with("layers.0.evolution=0") == 0);
  CHECK(change_with("layers.0.evolution=1") > 0.01);
}

TEST_CASE("coverage is the share of the sheet that is cloud") {
  const double coverage = GENERATE(0.0, 0.15, 0.45, 0.8, 1.0);
  const Shot tile{.view = {Projection::tile, {512, 512}},
                  .sets = {fmt::format("layers.0.coverage={}", coverage)},
                  .channels = 4};
  CHECK(mean_alpha(render(sheet, tile)) == Approx(coverage).margin(0.05));
}

TEST_CASE("a texture's clouds are read from grey or from alpha, north at the top") {
  const Workspace folder;
  const int channels = GENERATE(3, 4);
  Image texture(32, 32, channels, SampleType::u8);
  for_each_pixel(texture, [&](int x, int y, dvec4) {
    std::fill_n(texture.pixel<std::uint8_t>(x, y), channels, 255);
    if (x >= 16 || y >= 16) {
      std::fill_n(texture.pixel<std::uint8_t>(x, y) + (channels == 4 ? 3 : 0),
                  channels == 4 ? 1 : 3, 0);
    }
  });
  write_file(folder / "cloud.png", encode_image(texture, ImageFormat::png, 8));
  const Image seen = render(
      sheet,
      overhead(0, {"layers.0.texture=" + (folder / "cloud.png").string(), "layers.0.tile_m=2000"}));
  // The picture's top left corner lies overhead, so its cloudy quarter is to the south-east.
  CHECK(pixel_at(seen, 72, 72).a > 0.99);
  CHECK(pixel_at(seen, 24, 72).a < 0.01);
  CHECK(pixel_at(seen, 72, 24).a < 0.01);
}

TEST_CASE("a cloud plane fades out before the horizon") {
  const Image image = render(
      sheet, {.view = looking(0, 0, 10, {1, 200}), .sets = {"layers.0.coverage=1"}, .channels = 4});
  CHECK(pixel_at(image, 0, 0).a == 1);
  CHECK(pixel_at(image, 0, 100).a == 0);
  for (int y = 1; y < 200; ++y) CHECK(pixel_at(image, 0, y - 1).a - pixel_at(image, 0, y).a < 0.05);
}

TEST_CASE("a cloud plane at or below the viewpoint is refused") {
  CHECK_THROWS_WITH(render(sheet, overhead(0, {"camera.position_m=[0, 2002, 0]"})),
                    mentions("not above the viewpoint"));
}

TEST_CASE("mountains close around the horizon, reach their height, and have soft crests") {
  const View panorama{Projection::equirect, {720, 360}};
  const Image image = render(R"({"layers": [{"type": "mountains", "height_deg": 12}]})",
                             {.view = panorama, .channels = 4});
  std::vector<double> crests_deg;
  int soft_columns = 0;
  for (int x = 0; x < 720; ++x) {
    double covered_px = 0;
    for (int y = 0; y < 360; ++y) covered_px += pixel_at(image, x, y).a;
    crests_deg.push_back(covered_px / 2 - 90);
    soft_columns += int(std::abs(covered_px - std::round(covered_px)) > 1e-3);
  }
  CHECK(std::ranges::min(crests_deg) > 0);
  CHECK(std::ranges::max(crests_deg) == Approx(12).epsilon(0.25));
  CHECK(std::abs(crests_deg.front() - crests_deg.back()) < 0.6);
  CHECK(soft_columns > 650);
}

TEST_CASE("mountains that are listed after clouds cover them, however low the clouds") {
  const char* const both = R"({"layers": [{"type": "gradient"},
    {"type": "cloud_plane", "altitude_m": 20, "coverage": 1}, {"type": "mountains"}]})";
  Shot shot{.view = looking(0, 4, 20, {96, 54}), .channels = 4};
  const Image whole = render(both, shot);
  shot.settings.only = {"mountains"};
  int covered_sky = 0;
  double worst = 0;
  for_each_pixel(render(both, shot), [&](int x, int y, dvec4 land) {
    if (land.a < 1) return;
    covered_sky += int(direction_through(shot.view, dvec2(x, y)).y > 0.02);
    worst = std::max(worst, glm::distance(land, pixel_at(whole, x, y)));
  });
  CHECK(covered_sky > 100);
  CHECK(worst < 1e-6);
}

TEST_CASE("haze over the land glows by its angle from the sun, and draws no pillar") {
  const auto haze = [](double azimuth_deg) {
    const Image image = render(R"({"sun": {"azimuth_deg": 0, "elevation_deg": 4}, "layers": [
      {"type": "atmosphere"}, {"type": "mountains", "color": [0, 0, 0]}]})",
                               {looking(azimuth_deg, -20, 1, {1, 1})});
    return pixel_at(image, 0, 0).r;
  };
  // These are 24 and 28 degrees from the sun.
  CHECK(haze(0) / haze(15) == Approx(1.25).margin(0.25));
}

}  // namespace
}  // namespace skybake::test
