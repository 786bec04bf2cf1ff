#include <fmt/format.h>

#include <algorithm>

#include "preset/preset.hpp"
#include "support/random.hpp"
#include "tests/support/angles.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/gpu.hpp"
#include "tests/support/sky.hpp"

namespace skybake::test {
namespace {

const char* const gradient = R"({"layers": [{"type": "gradient"}]})";
const char* const lone_sun = R"({"layers": [{"type": "sun", "glow": 0, "radius_deg": 2}]})";
const char* const layered = R"({"sun": {"azimuth_deg": 10, "elevation_deg": 15}, "layers": [
  {"type": "gradient"}, {"type": "sun"}, {"type": "cloud_plane"}, {"type": "mountains"}]})";

double srgb_of(double linear) {
  return linear < 0.0031308 ? 12.92 * linear : 1.055 * std::pow(linear, 1 / 2.4) - 0.055;
}

std::string flat_color(const std::string& color) {
  return fmt::format("layers.0.stops=[[-90, {0}], [90, {0}]]", color);
}

// Red, summed over solid angle and weighted by direction.
dvec3 light_vector(const Image& image, const View& view) {
  dvec3 sum(0);
  for_each_pixel(image, [&](int x, int y, dvec4 pixel) {
    const auto ray = [&](double right, double down) {
      return direction_through(view, {x + right, y + down});
    };
    const dvec3 area = glm::cross(ray(1, 0.5) - ray(0, 0.5), ray(0.5, 1) - ray(0.5, 0));
    sum += pixel.r * glm::length(area) * ray(0.5, 0.5);
  });
  return sum;
}

TEST_CASE("every typed code comes out as typed, dither and all") {
  for (int code = 0; code < 256; code += 3) {
    const std::string color =
        fmt::format("\"#{:02x}{:02x}{:02x}\"", code, 255 - code, (code + 1) % 256);
    const Image image = render(
        gradient,
        {.view = looking(0, 0, 90, {8, 8}), .sets = {flat_color(color)}, .type = SampleType::u8});
    int wrong = 0;
    for_each_pixel(image, [&](int, int, dvec4 pixel) {
      wrong += int(dvec3(pixel) != dvec3(code, 255 - code, (code + 1) % 256));
    });
    REQUIRE(wrong == 0);
  }
}

TEST_CASE("a gradient has its colours at the horizon and the zenith") {
  const std::vector<std::string> sets{"layers.0.horizon=[0.7, 0.5, 0.3]",
                                      "layers.0.zenith=[0, 0.1, 0.4]",
                                      "layers.0.ground=[0.1, 0.2, 0]"};
  const auto color_at = [&](double elevation_deg) {
    return dvec3(
        pixel_at(render(gradient, {looking(30, elevation_deg, 1, {1, 1}), 0, sets}), 0, 0));
  };
  CHECK(glm::distance(color_at(0), {0.7, 0.5, 0.3}) < 1e-3);
  CHECK(glm::distance(color_at(90), {0, 0.1, 0.4}) < 1e-3);
  CHECK(glm::distance(color_at(-60), {0.1, 0.2, 0}) < 1e-3);
}

TEST_CASE("integer pixels follow the sRGB formula at any exposure, and dither keeps the mean") {
  const int stops = GENERATE(-4, 0, 4);
  Shot shot{.view = looking(0, 35, 80, {64, 256})};
  const Image unexposed = render(gradient, shot);
  shot.sets = {fmt::format("display.exposure_ev={}", stops)};
  const Image linear = render(gradient, shot);
  shot.type = SampleType::u16;
  const Image deep = render(gradient, shot);
  shot.type = SampleType::u8;
  const Image codes = render(gradient, shot);

  double worst_gain = 0;
  double worst_deep = 0;
  double worst_code = 0;
  std::vector<double> block_errors(64);
  for_each_pixel(linear, [&](int x, int y, dvec4 pixel) {
    const double encoded = srgb_of(std::min(pixel.r, 1.0));
    const double error = pixel_at(codes, x, y).r - 255 * encoded;
    worst_gain =
        std::max(worst_gain, std::abs(pixel.r / pixel_at(unexposed, x, y).r - std::exp2(stops)));
    worst_deep = std::max(worst_deep, std::abs(pixel_at(deep, x, y).r - 65535 * encoded));
    worst_code = std::max(worst_code, std::abs(error));
    block_errors[y / 16 * 4 + x / 16] += error / 256;
  });
  CHECK(worst_gain < 1e-5);
  CHECK(worst_deep < 0.8);
  CHECK(worst_code < 1);
  for (const double error : block_errors) CHECK(std::abs(error) < 0.15);
}

TEST_CASE("every tone map keeps black, rises with the light and ends near white") {
  const std::string tonemap = GENERATE("none", "neutral", "agx", "aces");
  double previous = -1;
  for (const double light : {0.0, 0.02, 0.18, 0.7, 1000.0}) {
    const Shot shot{
        .view = looking(0, 0, 90, {1, 1}),
        .sets = {"display.tonemap=" + tonemap, flat_color(fmt::format("[{0}, {0}, {0}]", light))},
        .type = SampleType::u8};
    const double code = pixel_at(render(gradient, shot), 0, 0).g;
    CHECK(code > previous);
    CHECK((code == 0) == (light == 0));
    previous = code;
  }
  CHECK(previous > 250);
}

TEST_CASE("the sun lands on its direction with its whole light, in any projection and size") {
  const auto projection =
      GENERATE(Projection::perspective, Projection::fisheye, Projection::equirect);
  Random random(5);
  for (const double radius_deg : {0.05, 0.4, 0.8, 2.0, 9.0}) {
    const double azimuth_deg = random.uniform(0, 360);
    const double elevation_deg = random.uniform(-60, 60);
    View view = looking(azimuth_deg + random.uniform(-20, 20), elevation_deg + 10, 80, {256, 128});
    view.projection = projection;
    if (projection == Projection::equirect) view.size *= 2;
    const dvec3 toward = direction_at(azimuth_deg, elevation_deg);
    const dvec3 typed = toward * std::pow(10, random.uniform(-30, 30));
    const Shot shot{view,
                    0,
                    {fmt::format("sun.direction=[{}, {}, {}]", typed.x, typed.y, typed.z),
                     fmt::format("layers.0.radius_deg={}", radius_deg), "layers.0.intensity=1"}};
    const dvec3 light = light_vector(render(lone_sun, shot), view);
    CAPTURE(int(projection), radius_deg);
    CHECK(degrees_between(light, toward) < 0.1);
    CHECK(glm::length(light) ==
          Approx(pi * std::pow(std::sin(glm::radians(radius_deg)), 2)).epsilon(0.03));
  }
}

TEST_CASE("a gradient meets its stops, never overshoots them, and has no corner at one") {
  const View column{Projection::equirect, {1, 1800}};
  const Image sky =
      render(gradient, {column,
                        0,
                        {"layers.0.stops=[[-30, [0, 0, 0]], [0, [0.8, 0, 0]], [20, [0.1, 0, 0]], "
                         "[50, [0.05, 0, 0]], [50, [0.4, 0, 0]], [90, [0.6, 0, 0]]]"}});
  const auto red = [&](double elevation_deg) {
    return pixel_at(sky, 0, int((90 - elevation_deg) * 10)).r;
  };
  CHECK(red(0) == Approx(0.8).margin(1e-3));
  CHECK(red(20) == Approx(0.1).margin(1e-3));
  CHECK(red(70) == Approx(0.5).margin(1e-3));
  for (int degree = 0; degree < 49; ++degree) CHECK(red(degree + 1) < red(degree));
  // Straight blends would bend by 0.062 and 0.033 here.
  CHECK(std::abs(red(-1) - 2 * red(0) + red(1)) < 0.01);
  CHECK(std::abs(red(19) - 2 * red(20) + red(21)) < 0.01);
}

TEST_CASE("each form of the camera looks where it says") {
  // All look due east and level, with up at the top; the sun stands to the right of that, and
  // above.
  const std::string camera =
      GENERATE("camera.yaw_deg=90", "camera.rotation=[0, -0.70710678, 0, 0.70710678]",
               "camera.device_rotation=[0.5, -0.5, -0.5, 0.5]");
  const View east = looking(90, 0, 60, {160, 90});
  const Shot shot{.view = {.size = east.size},
                  .sets = {camera, "sun.azimuth_deg=110", "sun.elevation_deg=12"},
                  .uses_camera = true};
  CHECK(degrees_between(light_vector(render(lone_sun, shot), east), direction_at(110, 12)) < 0.1);
}

TEST_CASE("neither the tile size nor earlier frames change a pixel") {
  Shot shot{.view = looking(0, 8, 70, {150, 101}), .time_s = 3};
  const Image whole = render(layered, shot);
  for (const int tile_px : {16, 37}) {
    shot.settings.tile_px = tile_px;
    CHECK(largest_difference(render(layered, shot), whole) == 0);
  }
  // Each of these must renew the mountains' own pass.
  for (const char* change :
       {"sun.azimuth_deg=200", "layers.mountains.snow=1", "layers.0.horizon=#804020"}) {
    Shot changed = shot;
    changed.sets = {change};
    changed.settings.only = {"mountains"};
    Shot before = changed;
    before.sets.clear();
    const Image earlier = render(layered, before);
    CHECK(largest_difference(render(layered, changed), earlier) > 0.01);
  }
  CHECK(largest_difference(render(layered, shot), whole) == 0);
}

TEST_CASE("an atmosphere that is listed last still lies behind clouds and land") {
  Shot shot{looking(0, 8, 70, {48, 27}), 0, {"layers.air.type=atmosphere"}};
  const Image last = render(layered, shot);
  shot.sets.emplace_back("layers.air.before=sun");
  CHECK(largest_difference(render(layered, shot), last) == 0);
}

TEST_CASE("a tile that is kept serves only while its picture stays the same") {
  Shot shot{.view = looking(0, 0, 70, {150, 101})};
  const Image first = render(layered, shot);
  for (int repeat = 0; repeat < 5; ++repeat) {
    CHECK(largest_difference(render(layered, shot), first) == 0);
  }
  shot.sets = {"display.exposure_ev=1"};
  CHECK(pixel_at(render(layered, shot), 75, 100).g == 2 * pixel_at(first, 75, 100).g);
}

TEST_CASE("rows drawn without the sky are rows that the land hides") {
  for (const int seed : {1, 2, 3}) {
    Shot shot{looking(120.0 * seed, 3, 16, {64, 400}), 0, {fmt::format("seed={}", seed)}};
    const Image in_bands = render(layered, shot);
    shot.sets.emplace_back("layers.mountains.opacity=0.999999");
    CHECK(largest_difference(render(layered, shot), in_bands) < 1e-4);
  }
}

TEST_CASE("only layers that have a place move with the camera") {
  const auto change_of = [](const std::vector<std::string>& only) {
    Shot shot{.view = looking(0, 8, 70, {96, 54}), .settings = {.only = only}};
    const Image here = render(layered, shot);
    shot.sets = {"camera.position_m=[40000, 900, -7000]"};
    return largest_difference(render(layered, shot), here);
  };
  CHECK(change_of({"gradient", "sun", "mountains"}) == 0);
  Shot glare{looking(140, 0, 90, {16, 16}), 0, {"layers.sun.type=sun"}};
  const Image from_the_ground = render(gradient, glare);
  glare.sets.emplace_back("camera.position_m=[0, 50000, 0]");
  CHECK(largest_difference(render(gradient, glare), from_the_ground) == 0);
  CHECK(change_of({}) > 0.1);
}

TEST_CASE("a turned or spinning layer looks as it would to a camera that turned back") {
  const auto sky = [](double azimuth_deg, double time_s, const std::string& field) {
    Shot shot{looking(azimuth_deg, 8, 70, {96, 54}),
              time_s,
              {"sun.elevation_deg=90", "layers.2.wind_mps=0", "layers.2.evolution=0"}};
    for (const char* layer : {"layers.2.", "layers.3."}) shot.sets.push_back(layer + field);
    return render(layered, shot);
  };
  const Image plain = sky(0, 0, "spin_dps=0");
  CHECK(rms_difference(sky(40, 0, "rotation_deg=[40, 0, 0]"), plain) < 1e-3);
  CHECK(rms_difference(sky(-40, 36000020, "spin_dps=2"), plain) < 1e-3);
  CHECK(rms_difference(sky(40, 0, "spin_dps=0"), plain) > 0.05);
}

TEST_CASE("opacity blends in linear light, over black") {
  const Shot shot{
      looking(0, 0, 90, {1, 1}), 0, {flat_color("[0.8, 0.4, 0.2]"), "layers.0.opacity=0.25"}};
  CHECK(glm::distance(dvec3(pixel_at(render(gradient, shot), 0, 0)), {0.2, 0.1, 0.05}) < 1e-6);
}

}  // namespace
TEST_CASE("the renderer reports each pixel that it draws, which a progress bar counts") {
  const Sky sky = load_preset("day").at(0);
  const View view = sky.camera.view({40, 30});
  Renderer renderer(gpu());
  int pixels = 0;
  renderer.on_tile = [&](ivec2 size) { pixels += size.x * size.y; };
  renderer.prepare(sky, {.tile_px = 16}, {&view, 1});
  Image picture(40, 30, 3, SampleType::u8);
  renderer.draw(view, picture);
  CHECK(pixels == 40 * 30);
}

}  // namespace skybake::test
