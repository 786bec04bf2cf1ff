#include <fmt/format.h>

#include <algorithm>
#include <fstream>
#include <map>
#include <random>
#include <sstream>

#include "preset/preset.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/gpu.hpp"
#include "tests/support/paths.hpp"
#include "tests/support/sky.hpp"

namespace skybake::test {
namespace {

using Sets = std::vector<std::string>;
using Row = std::map<std::string, double>;

const char* const clear_sky = R"({"layers": [{"type": "atmosphere"}, {"type": "sun"}]})";

std::string sun_at(double elevation_deg) {
  return fmt::format(R"(sun={{"azimuth_deg": 0, "elevation_deg": {}}})", elevation_deg);
}
std::string camera_at(double altitude_m) {
  return fmt::format("camera.position_m=[0,{},0]", altitude_m);
}

Image nits(const View& view, const Sets& sets, const std::string& layer = "atmosphere") {
  return render(clear_sky,
                {.view = view, .sets = sets, .settings = {.only = {layer}, .in_nits = true}});
}

Color nits_toward(double azimuth_deg, double elevation_deg, const Sets& sets) {
  return pixel_at(nits(looking(azimuth_deg, elevation_deg, 0.01, {1, 1}), sets), 0, 0);
}

// Its textures last until the next call.
Lighting lighting_of(const Sets& sets) {
  static auto* const renderer = new Renderer(gpu());  // Never freed, as the device is not.
  return renderer->prepare(parse_preset(clear_sky, sets).at(0), {}, {}).lighting;
}

// Evaluates a GLSL expression of the light interface, in cd/m2 or lux if it is light.
Color evaluate(const Lighting& lighting, const std::string& expression, const dvec3& direction,
               double distance_m) {
  const gl::Texture texel({});
  gl::Uniforms uniforms = lighting.shader_uniforms();
  gl::add_uniforms(uniforms, {{"direction", direction},
                              {"distance_m", distance_m},
                              {"to_nits", 1 / lighting.scene_per_nit}});
  gpu().draw(lighting.shader_source() +
                 "uniform vec3 direction;\nuniform float distance_m;\nuniform float to_nits;\nout "
                 "vec4 result;\n"
                 "void main() { Ray ray = ray_along(direction, 1e-5); result = vec4(" +
                 expression + ", 1); }\n",
             uniforms, {&texel});
  return texel.read()[0];
}

std::vector<Row> read_table(const std::string& name) {
  std::ifstream file(source_dir() / "tests/light/data" / name);
  std::string header;
  std::getline(file, header);
  std::vector<Row> rows;
  for (std::string line; std::getline(file, line);) {
    std::istringstream keys(header);
    std::istringstream cells(line);
    Row& row = rows.emplace_back(Row{{"altitude_m", 2}});
    for (std::string key, cell; std::getline(keys, key, ',') && std::getline(cells, cell, ',');)
      row[key] = std::stod(cell);
  }
  return rows;
}

dvec3 xyz_toward(const Row& row) {
  Sets sets{sun_at(row.at("sun_elevation_deg")), camera_at(row.at("altitude_m"))};
  for (const char* key : {"aerosol_optical_depth", "angstrom_exponent", "aerosol_albedo",
                          "aerosol_g", "ozone_du", "ground_albedo"}) {
    sets.push_back(fmt::format("layers.atmosphere.{}={}", key, row.at(key)));
  }
  sets.emplace_back("layers.atmosphere.airglow=0");
  return dmat3(0.4124564, 0.2126729, 0.0193339, 0.3575761, 0.7151522, 0.1191920, 0.1804375,
               0.0721750, 0.9503041) *
         nits_toward(row.at("relative_azimuth_deg"), row.at("view_elevation_deg"), sets);
}

dvec2 chromaticity(const dvec3& xyz) {
  return dvec2(4 * xyz.x, 9 * xyz.y) / glm::dot(xyz, {1, 15, 3});
}

TEST_CASE("the sky matches path-traced tables") {
  const auto [name, largest_rms, largest_distance] = GENERATE(table<std::string, double, double>(
      {{"traced_sky.csv", 0.01, 0.0006}, {"traced_extremes.csv", 0.02, 0.0015}}));
  const std::vector<Row> rows = read_table(name);
  REQUIRE(rows.size() > 100);
  double squares = 0;
  double distances = 0;
  for (const Row& row : rows) {
    const dvec3 ours = xyz_toward(row);
    const double error = ours.y / row.at("Y") - 1;
    CAPTURE(name, &row - rows.data());
    CHECK(std::abs(error) < 0.04 + 3 * row.at("relative_error"));
    squares += error * error;
    distances +=
        glm::distance(chromaticity(ours), chromaticity({row.at("X"), row.at("Y"), row.at("Z")}));
  }
  CHECK(std::sqrt(squares / rows.size()) < largest_rms);
  CHECK(distances / rows.size() < largest_distance);
}

TEST_CASE("no row or column stands out at the horizon or through the sun") {
  const double altitude_m = GENERATE(1, 1e3, 1e4, 3e4);
  const double sun_deg = GENERATE(30, 1, -5);
  const double horizon_deg =
      -glm::degrees(std::acos(planet_radius_m / (planet_radius_m + altitude_m)));
  for (const dvec2 at :
       {dvec2(0, horizon_deg), dvec2(180, horizon_deg), dvec2(0, sun_deg), dvec2(0, 90)}) {
    const Image image =
        nits(looking(at.x, at.y, 2, {41, 41}), {sun_at(sun_deg), camera_at(altitude_m)});
    double worst = 0;
    for (int i = 1; i < 40; ++i) {
      for (const ivec2 axis : {ivec2(1, 0), ivec2(0, 1)}) {
        const auto level = [&](int along) {
          const ivec2 pixel = axis * along + (1 - axis) * 19;
          return luminance(pixel_at(image, pixel.x, pixel.y));
        };
        worst = std::max({worst, level(i) / std::max(level(i - 1), level(i + 1)),
                          std::min(level(i - 1), level(i + 1)) / level(i)});
      }
    }
    CAPTURE(altitude_m, sun_deg, at.x, at.y);
    CHECK(worst < 1.02);
  }
}

TEST_CASE("twilight fades without steps, and so does its exposure") {
  std::vector<double> drops;
  double last_log = 0;
  double last_shown = 0;
  for (int tenth = 20; tenth >= -180; --tenth) {
    const Lighting lighting = lighting_of({sun_at(tenth / 10.0)});
    const double zenith =
        luminance(evaluate(lighting, "air_to_space(ray).inscatter * to_nits", {0, 1, 0}, 0));
    const double shown = zenith * lighting.scene_per_nit;
    CAPTURE(tenth);
    if (tenth < 20) {
      drops.push_back(last_log - std::log(zenith));
      CHECK(shown / last_shown == Approx(1).margin(0.06));
    }
    last_log = std::log(zenith);
    last_shown = shown;
  }
  for (std::size_t i = 5; i + 5 < drops.size(); ++i) {
    std::vector<double> near(&drops[i - 5], &drops[i + 5] + 1);
    std::ranges::nth_element(near, near.begin() + 5);
    CAPTURE(i);
    CHECK(drops[i] > 0);
    CHECK(drops[i] < 1.5 * near[5]);
  }
}

TEST_CASE("the automatic exposure keeps day bright and night dark, and a fixed one replaces it") {
  const auto shown = [](const Sets& sets) {
    return luminance(
        pixel_at(render(clear_sky, {.view = looking(90, 25, 1, {1, 1}), .sets = sets}), 0, 0));
  };
  CHECK(shown({sun_at(60)}) == Approx(0.2).margin(0.08));
  CHECK(shown({sun_at(1)}) == Approx(0.2).margin(0.1));
  CHECK(shown({sun_at(-6)}) == Approx(0.08).margin(0.04));
  CHECK(shown({sun_at(-40)}) == Approx(0.009).margin(0.006));
  CHECK(shown({sun_at(60), "display.exposure=14"}) ==
        Approx(luminance(nits_toward(90, 25, {sun_at(60)})) / (1.2 * 16384)).epsilon(0.001));
  CHECK(lighting_of({sun_at(0)}).night_sky_gain == 0);
  CHECK(lighting_of({sun_at(-40)}).night_sky_gain > 0.9);
}

TEST_CASE("the sun's disc holds the reported illuminance at any size") {
  const double sun_deg = GENERATE(50, 4, 1);
  const double radius_deg = GENERATE(0.2666, 0.9);
  const Sets sets{sun_at(sun_deg), fmt::format("layers.sun.radius_deg={}", radius_deg)};
  const Lighting lighting = lighting_of(sets);
  const Color reported = lighting.sun.irradiance_at_camera / lighting.scene_per_nit;
  for (const int face_px : {64, 200, 512, 1024, 4096}) {
    // The pixels of the middle of a cube face.
    const double pitch = 2.0 / face_px;
    const int size = std::max(face_px / 24, 16);
    const View view =
        looking(0.3, sun_deg + 0.2, glm::degrees(2 * std::atan(pitch * size / 2)), {size, size});
    Color sum(0);
    for_each_pixel(nits(view, sets, "sun"),
                   [&](int, int, const dvec4& pixel) { sum += Color(pixel) * pitch * pitch; });
    CAPTURE(sun_deg, radius_deg, face_px);
    CHECK(sum.r == Approx(reported.r).epsilon(0.02));
    CHECK(luminance(sum) == Approx(luminance(reported)).epsilon(0.02));
  }
}

TEST_CASE("the sun's limb is darker and redder than its middle") {
  const Image disc =
      nits(looking(0, 60, 0.5332, {41, 41}), {sun_at(60), "layers.sun.glow=0"}, "sun");
  const Color share = Color(pixel_at(disc, 2, 20)) / Color(pixel_at(disc, 20, 20));
  CHECK(share.g == Approx(0.67).margin(0.04));
  CHECK(share.r > share.b + 0.05);
}

TEST_CASE("grey haze dims the sun and distant things by Beer's law") {
  const auto with_haze = [](double depth) {
    return lighting_of({sun_at(30), "layers.atmosphere.angstrom_exponent=0",
                        "layers.atmosphere.aerosol_g=0.3",
                        fmt::format("layers.atmosphere.aerosol_optical_depth={}", depth)});
  };
  const auto measure = [](const Lighting& lighting) {
    return dvec3(
        lighting.sun.irradiance_at_camera.g / lighting.scene_per_nit,
        evaluate(lighting, "direct_light(0, direction * distance_m) * to_nits", {0, 1, 0}, 1200).g,
        evaluate(lighting, "air_to(ray, distance_m).transmittance", direction_at(70, 0.1), 3000).g);
  };
  const dvec3 clean = measure(with_haze(0));
  const dvec3 kept = measure(with_haze(0.3)) / clean;
  CHECK(kept[0] == Approx(std::exp(-0.3 * 2)).epsilon(0.005));
  CHECK(kept[1] == Approx(std::exp(-0.3 * 2 / std::exp(1))).epsilon(0.01));
  CHECK(kept[2] == Approx(std::exp(-0.3 * 3000 / 1200)).epsilon(0.015));
}

TEST_CASE("high clouds stay lit, and red, after the sun has left the ground") {
  const Lighting lighting = lighting_of({sun_at(-2)});
  const auto beam_at = [&](double altitude_m) {
    return evaluate(lighting, "direct_light(0, direction * distance_m) * to_nits", {0, 1, 0},
                    altitude_m);
  };
  CHECK(lighting.sun.irradiance_at_camera == Color(0));
  CHECK(beam_at(2000) == Color(0));
  CHECK(beam_at(10e3).r > 5000);
  CHECK(beam_at(10e3).r > 5 * beam_at(10e3).b);
}

TEST_CASE("the moon takes over once the sun is 6 degrees below the camera's own horizon") {
  const auto sun_leads = [](double altitude_m, double sun_deg) {
    const Lighting lighting =
        lighting_of({"layers.moon.type=moon", camera_at(altitude_m), sun_at(sun_deg)});
    return lighting.lights()[0].direction == lighting.sun.direction;
  };
  CHECK(sun_leads(2, -5.9));
  CHECK_FALSE(sun_leads(2, -6.2));
  // From 400 km, the horizon lies 19.8 degrees down.
  CHECK(sun_leads(400e3, -25.6));
  CHECK_FALSE(sun_leads(400e3, -26));
}

TEST_CASE("the light that layers get is the light of the sky that is drawn") {
  const double sun_deg = GENERATE(40, 2, -6);
  const Sets sets{sun_at(sun_deg)};
  const View panorama{Projection::equirect, {128, 128}};
  double from_above = 0;
  for_each_pixel(nits(panorama, sets), [&](int, int y, const dvec4& pixel) {
    const double elevation = pi * (0.5 - (y + 0.5) / 128);
    from_above += luminance(pixel) * std::max(std::sin(elevation), 0.0) * std::cos(elevation) * 2 *
                  pi * pi / (128 * 128);
  });
  const Lighting lighting = lighting_of(sets);
  CHECK(luminance(evaluate(lighting, "sky_light(vec3(0), direction) * to_nits", {0, 1, 0}, 0)) ==
        Approx(from_above).epsilon(0.06));

  const dvec3 direction = direction_at(20, 3);
  const double whole = evaluate(lighting, "air_to_space(ray).inscatter * to_nits", direction, 0).g;
  double nearer = 0;
  for (const double distance_m : {1e2, 1e3, 1e4, 1e5, 1e6}) {
    const double haze =
        evaluate(lighting, "air_to(ray, distance_m).inscatter * to_nits", direction, distance_m).g;
    CHECK(haze > nearer);
    nearer = haze;
  }
  CHECK(nearer == Approx(whole).epsilon(0.01));
}

TEST_CASE("a further sun lights the air as the first does, and the moon 400,000 times less") {
  const auto zenith = [](const Sets& sets) { return luminance(nits_toward(0, 90, sets)); };
  const double by_sun = zenith({sun_at(45)});
  CHECK(zenith({sun_at(45), "layers.second.type=sun", "layers.second.direction=[1,1,0]",
                "layers.second.intensity=0.5"}) == Approx(1.5 * by_sun).epsilon(0.002));
  CHECK(zenith({sun_at(-50), "layers.moon.type=moon", "layers.moon.elevation_deg=45",
                "layers.moon.phase=0.5"}) == Approx(by_sun / 4e5).epsilon(0.15));
}

TEST_CASE("white balance shows light of its temperature as grey, and leaves float files alone") {
  // CIE illuminant A, a black body at 2856 K.
  const char* const lamp_light = R"({"display": {"white_balance_k": 2856},
      "layers": [{"type": "gradient", "stops": [[-90, [0.4612, 0.2066, 0.0583]], [90, [0.4612, 0.2066, 0.0583]]]}]})";
  const View view = looking(0, 30, 1, {1, 1});
  const Color codes = pixel_at(render(lamp_light, {.view = view, .type = SampleType::u8}), 0, 0);
  CHECK(codes.r == Approx(codes.g).margin(4));
  CHECK(codes.b == Approx(codes.g).margin(4));
  CHECK(pixel_at(render(lamp_light, {.view = view}), 0, 0).b == Approx(0.0583));
}

TEST_CASE("any air, from any height, gives lit ground and a bounded sky") {
  std::mt19937 random(7);
  const auto up_to = [&](double most) { return std::uniform_real_distribution(0.0, most)(random); };
  for (int trial = 0; trial < 10; ++trial) {
    const Sets sets{sun_at(5 + up_to(85)),
                    camera_at(std::pow(10, up_to(7)) - 1),
                    fmt::format("layers.atmosphere.aerosol_optical_depth={}", up_to(2)),
                    fmt::format("layers.atmosphere.angstrom_exponent={}", up_to(3)),
                    fmt::format("layers.atmosphere.aerosol_albedo={}", 0.5 + up_to(0.5)),
                    fmt::format("layers.atmosphere.aerosol_g={}", up_to(0.9)),
                    fmt::format("layers.atmosphere.ground_albedo={}", 0.05 + up_to(0.95))};
    const Image image = nits({Projection::equirect, {32, 16}}, sets);
    double brightest = 0;
    for_each_pixel(image, [&](int, int, const dvec4& pixel) {
      brightest = std::max(brightest, luminance(pixel));
    });
    CAPTURE(sets);
    CHECK(luminance(pixel_at(image, 0, 15)) > 1);
    CHECK(brightest < 1e6);
  }
}

}  // namespace
}  // namespace skybake::test
