#include <fmt/format.h>

#include "preset/preset.hpp"
#include "support/errors.hpp"
#include "tests/layers/cloud_reference.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/sky.hpp"

namespace skybake::test {
namespace {

using Sets = std::vector<std::string>;

const std::string bare = R"({"layers": [{"type": "cloud_volume", "name": "c"}]})";
const std::string physical = R"({"sun": {"azimuth_deg": 40, "elevation_deg": 8}, "layers": [
  {"type": "atmosphere"}, {"type": "cloud_volume", "name": "c", "coverage": 0.45}]})";

Image with_alpha(const std::string& preset, const View& view, const Sets& sets, double time_s = 0) {
  return render(
      preset,
      {.view = view, .time_s = time_s, .sets = sets, .settings = {.only = {"c"}}, .channels = 4});
}

// From so high that every ray is nearly upright.
Image from_above(Sets sets, double width_m, int side_px, double time_s = 0) {
  sets.emplace_back("camera.position_m=[0,200000,0]");
  return with_alpha(bare, looking(0, -90, glm::degrees(width_m / 2e5), ivec2(side_px)), sets,
                    time_s);
}

template <class Measure>
auto mean_of(const Image& image, Measure measure) {
  decltype(measure(dvec4())) sum(0);
  for_each_pixel(image, [&](int /*x*/, int /*y*/, dvec4 pixel) { sum += measure(pixel); });
  return sum / double(image.width() * image.height());
}

dvec4 mean_of(const Image& image) {
  return mean_of(image, [](dvec4 pixel) { return pixel; });
}

double cover_of(const Image& image, double least_opacity = 0.5) {
  return mean_of(image, [&](dvec4 pixel) { return pixel.a > least_opacity ? 1.0 : 0.0; });
}

TEST_CASE("coverage is the share of the ground under cloud") {
  struct Case {
    std::string kind;
    double coverage;
    double tile_m;
    int side_px = 224;
    double least_opacity = 0.5;
  };
  const Case each =
      GENERATE(Case{"cumulus", 0.15, 36e3}, Case{"cumulus", 0.45, 36e3}, Case{"cumulus", 0.8, 36e3},
               Case{"stratocumulus", 0.6, 40e3}, Case{"stratus", 0.5, 30e3},
               Case{"altocumulus", 0.5, 32e3, 512}, Case{"cumulonimbus", 0.3, 90e3},
               Case{"cirrus", 0.4, 56e3, 224, 0.035});
  const Image image =
      from_above({"layers.c.kind=" + each.kind, fmt::format("layers.c.coverage={}", each.coverage)},
                 each.tile_m, each.side_px);
  CAPTURE(each.kind);
  CHECK(cover_of(image, each.least_opacity) == Approx(each.coverage).margin(0.06));
}

TEST_CASE("coverage holds in a deck that is deep or shallow for its clouds' width") {
  const auto cover_with = [](const std::string& kind, const std::string& field, double width_m) {
    return cover_of(from_above(
        {"layers.c.kind=" + kind, "layers.c.coverage=0.4", "layers.c." + field}, width_m, 128));
  };
  CHECK(cover_with("altocumulus", "scale=0.1", 500) == Approx(0.4).margin(0.12));
  CHECK(cover_with("stratocumulus", "thickness_m=5000", 20e3) == Approx(0.4).margin(0.12));
  CHECK(cover_with("altocumulus", "scale=10", 60e3) == Approx(0.4).margin(0.12));
}

TEST_CASE("coverage runs from a clear sky to one without a gap") {
  CHECK(mean_of(from_above({"layers.c.coverage=0"}, 36e3, 64)).a == 0);
  CHECK(cover_of(from_above({"layers.c.coverage=1"}, 36e3, 128), 0.99) == 1);
}

TEST_CASE("frozen clouds move with the wind and nothing else") {
  const View view = looking(0, 40, 60, {96, 64});
  const Sets frozen{"layers.c.evolution=0", "layers.c.wind_mps=20", "layers.c.wind_toward_deg=90"};
  Sets upwind = frozen;
  upwind.emplace_back("camera.position_m=[-50000,2,0]");
  const Image later = with_alpha(bare, view, frozen, 2500);
  CHECK(rms_difference(later, with_alpha(bare, view, upwind)) < 2e-3);
  CHECK(rms_difference(later, with_alpha(bare, view, frozen)) > 0.1);
}

TEST_CASE("shapes evolve without jumps") {
  const auto at = [](double time_s) {
    return with_alpha(bare, looking(0, 25, 40, {160, 90}), {"layers.c.wind_mps=0"}, time_s);
  };
  const Image first = at(100);
  CHECK(rms_difference(first, at(100 + 1.0 / 30)) < 3e-3);
  CHECK(rms_difference(first, at(700)) > 0.1);
}

TEST_CASE("a loop keeps its cover and its contrast halfway between its copies") {
  const auto at = [](double time_s) {
    const Image image = from_above({"loop_s=120"}, 36e3, 160, time_s);
    return dvec2(cover_of(image),
                 mean_of(image, [](dvec4 pixel) { return std::abs(2 * pixel.a - 1); }));
  };
  const dvec2 alone = at(0);
  const dvec2 blended = at(30);
  CHECK(blended.x == Approx(alone.x).margin(0.025));
  CHECK(blended.y == Approx(alone.y).margin(0.03));
  CHECK_THROWS_AS(parse_preset(bare, {"loop_s=120", "layers.c.evolution=0"}).at(0), InputError);
}

TEST_CASE("quality changes the sampling alone") {
  const auto at = [](Quality quality) {
    // The pixels are as wide as those of a 1080p frame.
    return render(physical, {.view = looking(20, 14, 12, {320, 216}),
                             .settings = {.quality = quality},
                             .type = SampleType::u8});
  };
  const Image high = at(Quality::high);
  const Image standard = at(Quality::standard);
  const Image draft = at(Quality::draft);
  CHECK(rms_difference(standard, high) < 2.5);
  CHECK(rms_difference(standard, high) < 0.65 * rms_difference(draft, high));
  CHECK(mean_of(standard).g == Approx(mean_of(high).g).margin(0.7));
  CHECK(mean_of(draft).g == Approx(mean_of(high).g).margin(2));
}

TEST_CASE("a ray has one colour in both faces and in a view of their edge, shafts included") {
  // Each face is widened by a pixel, so that its last column lies on the edge between them.
  constexpr int side = 96;
  const double fov_deg = glm::degrees(2 * std::atan(side / (side - 1.0)));
  const auto face = [&](double azimuth_deg) {
    return render(physical,
                  {.view = looking(azimuth_deg, 0, fov_deg, ivec2(side)), .type = SampleType::u8});
  };
  const Image north = face(0);
  const Image east = face(90);
  // The edge is farther from the eye than a face's centre, so it spans a narrower angle.
  const double edge_deg = glm::degrees(2 * std::atan(side / (side - 1.0) / std::sqrt(2.0)));
  const Image edge =
      render(physical, {.view = looking(45, 0, edge_deg, {3, side}), .type = SampleType::u8});
  const auto rms_from_north = [&](const Image& other, int x) {
    double squares = 0;
    for (int y = 0; y < side; ++y) {
      squares += std::pow(pixel_at(north, side - 1, y).g - pixel_at(other, x, y).g, 2);
    }
    return std::sqrt(squares / side);
  };
  CHECK(rms_from_north(east, 0) < 1.5);
  CHECK(rms_from_north(edge, 1) < 1.5);
}

TEST_CASE("far clouds under a setting sun are no brighter than the sky around it") {
  const Image image = with_alpha(physical, looking(40, 0.5, 2, {256, 16}), {"sun.elevation_deg=1"});
  CHECK(mean_of(image).b < 1);
}

TEST_CASE("the ground is dark just where clouds hide the sun") {
  std::vector<double> lit;
  std::vector<double> shaded;
  for (int place = 0; place < 14; ++place) {
    const Sets sets{"sun.elevation_deg=50",
                    fmt::format("camera.position_m=[{},20,0]", place * 1700)};
    const double hidden = mean_of(with_alpha(physical, looking(40, 50, 10, ivec2(8)), sets)).a;
    const double ground = mean_of(render(physical, {.view = looking(0, -90, 1, ivec2(2)),
                                                    .sets = sets,
                                                    .type = SampleType::u8}))
                              .g;
    if (hidden < 0.01) lit.push_back(ground);
    if (hidden > 0.99) shaded.push_back(ground);
  }
  REQUIRE(std::min(lit.size(), shaded.size()) >= 2);
  CHECK(std::ranges::max(shaded) < 0.8 * std::ranges::min(lit));
}

TEST_CASE("air in the shade of a deck loses the sun's glow") {
  const auto haze_toward = [](double azimuth_deg, const std::string& cover) {
    const Sets sets{"layers.c.coverage=" + cover, "camera.position_m=[0,900,0]",
                    "sun.elevation_deg=20", "layers.atmosphere.aerosol_optical_depth=0.3"};
    return mean_of(render(physical, {.view = looking(azimuth_deg, -2, 1, ivec2(2)),
                                     .sets = sets,
                                     .type = SampleType::u8}))
        .r;
  };
  CHECK(haze_toward(40, "0.01") > 1.2 * haze_toward(220, "0.01"));
  CHECK(haze_toward(40, "1") == Approx(haze_toward(220, "1")).epsilon(0.05));
}

TEST_CASE("a deck shades those below it and not those above") {
  const std::string stacked = R"({"layers": [{"type": "cloud_volume", "name": "c", "base_m": 3000},
    {"type": "cloud_volume", "name": "sheet", "kind": "stratus"}]})";
  const auto brightness = [&](const std::string& set) {
    const Sets sets{set, "camera.position_m=[0,2500,0]"};
    return mean_of(with_alpha(stacked, looking(0, 15, 40, {48, 32}), sets)).g;
  };
  const double alone = brightness("layers.sheet.enabled=false");
  CHECK(brightness("layers.sheet.base_m=8000") < 0.6 * alone);
  CHECK(brightness("layers.sheet.base_m=500") > alone);
}

TEST_CASE("a fifth deck is refused as the preset loads, unless it is disabled") {
  Sets sets;
  for (const char name : {'d', 'e', 'f', 'g'}) {
    sets.push_back(fmt::format("layers.{}.type=cloud_volume", name));
  }
  CHECK_THROWS_WITH(parse_preset(bare, sets), mentions("layers.g") && mentions("at most 4"));
  sets.emplace_back("layers.d.enabled=false");
  CHECK_NOTHROW(parse_preset(bare, sets));
}

TEST_CASE("cirrus lies behind cumulus, whichever is listed first") {
  const std::string painted = R"({"layers": [
    {"type": "cloud_volume", "name": "c", "lit_color": [1, 0, 0], "shadow_color": [0, 0, 0.5], "bands": 2},
    {"type": "cloud_volume", "kind": "cirrus", "coverage": 1, "lit_color": [0, 1, 0], "shadow_color": [0, 1, 0]}]})";
  const View view = looking(0, 25, 40, {96, 64});
  const Image both = render(painted, {.view = view});
  const Image low = with_alpha(painted, view, {});
  double in_two_tones = 0;
  for_each_pixel(low, [&](int x, int y, dvec4 pixel) {
    const dvec4 seen = pixel_at(both, x, y);
    if (pixel.a == 0) CHECK(seen.g > 0.01);
    if (pixel.a < 1) return;
    CHECK(seen.g < 1e-3);
    CHECK(seen.r + 2 * seen.b == Approx(1).margin(0.01));
    if (seen.r < 0.01 || seen.r > 0.99) in_two_tones += 1.0 / (96 * 64);
  });
  CHECK(in_two_tones > 0.6 * cover_of(low, 0.999));
}

TEST_CASE("the longest march runs to its end") {
  // Level rays in the thinnest cloud, with the finest steps. If llvmpipe cut them short, they would
  // stay clear.
  const Sets sets{"layers.c.kind=altocumulus", "layers.c.coverage=1", "layers.c.scale=0.1",
                  "layers.c.density=0.01", "camera.position_m=[0,4330,0]"};
  const Image image = render(bare, {.view = looking(33, -0.1, 0.05, {64, 2}),
                                    .sets = sets,
                                    .settings = {.quality = Quality::high},
                                    .channels = 4});
  CHECK(mean_of(image).a > 0.99);
}

TEST_CASE("brightness agrees with a path tracer") {
  struct Case {
    std::string kind;
    double coverage;
    double sun_deg;
    double camera_m;
    double pitch_deg;
  };
  const Case each = GENERATE(Case{"cumulus", 0.45, 50, 2, 90}, Case{"cumulus", 0.45, 35, 4500, -90},
                             Case{"stratocumulus", 1, 40, 2, 90});
  // The sun is red and the sky is grey, so red less green is the sun's part.
  const std::string preset = fmt::format(
      R"({{"seed": 3, "sun": {{"elevation_deg": {}}}, "camera": {{"position_m": [0, {}, 0]}}, "layers": [{{"type": "sun", "color": [1, 0, 0]}},
      {{"type": "cloud_volume", "name": "c", "kind": "{}", "coverage": {}}}]}})",
      each.sun_deg, each.camera_m, each.kind, each.coverage);
  const Sky sky = parse_preset(preset).at(0);
  const CloudGrid grid(sky, 280, 25);
  const View view = looking(0, each.pitch_deg, 80, ivec2(400));
  const Image image = with_alpha(preset, view, {});

  const auto in_grid_axes = [](const dvec3& world) { return dvec3(world.x, world.z, world.y); };
  Random random(1);
  std::vector<std::pair<double, double>> drawn_and_traced;
  for_each_pixel(image, [&](int x, int y, dvec4 pixel) {
    if (pixel.a < 1 || x % 3 + y % 3 != 0) return;
    const dvec3 heading = in_grid_axes(direction_through(view, dvec2(x, y) + 0.5));
    drawn_and_traced.emplace_back(
        (pixel.r - pixel.g) / pi,
        trace_path(grid, heading, in_grid_axes(sky.scene.sun_direction), random).x);
  });
  REQUIRE(drawn_and_traced.size() > 3000);
  std::ranges::sort(drawn_and_traced);
  std::array<dvec2, 2> halves{};
  for (std::size_t i = 0; i < drawn_and_traced.size(); ++i) {
    halves.at(2 * i / drawn_and_traced.size()) +=
        dvec2(drawn_and_traced[i].first, drawn_and_traced[i].second);
  }
  const double grey = halves[0].x / halves[0].y;
  const double white = halves[1].x / halves[1].y;
  CAPTURE(each.kind, each.pitch_deg);
  CHECK(grey == Approx(1).margin(0.25));
  CHECK(white == Approx(1).margin(0.25));
}

}  // namespace
}  // namespace skybake::test
