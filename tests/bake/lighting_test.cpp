#include <fmt/format.h>

#include "bake/convolver.hpp"
#include "bake/ibl.hpp"
#include "bake/mips.hpp"
#include "bake/overflow.hpp"
#include "support/random.hpp"
#include "tests/bake/baking.hpp"
#include "tests/support/catch.hpp"

namespace skybake::test {
namespace {

double relative_error(const Color& actual, const Color& expected) {
  return brightest_channel(glm::abs(actual / expected - 1.0));
}

double worst_error(const Cube& cube, const std::function<Color(const dvec3&)>& expected) {
  double worst = 0;
  for_each_texel(cube, [&](const dvec3& direction, double, const Color& color) {
    worst = std::max(worst, relative_error(color, expected(direction)));
  });
  return worst;
}

/// D(h) (n.l) with the view along the normal (Karis, 2013), from the half vector itself.
double ggx_weight(const dvec3& normal, const dvec3& light, double alpha) {
  if (glm::dot(normal, light) <= 0) return 0;
  const double cosine = glm::dot(normal, glm::normalize(normal + light));
  return glm::dot(normal, light) / std::pow(cosine * cosine * (alpha * alpha - 1) + 1, 2);
}

Cube sky_with_sun(int side_px, const dvec3& sun, double radius_deg, double radiance) {
  return make_cube(side_px, [&](const dvec3& direction) {
    if (degrees_between(direction, sun) < radius_deg) return radiance * Color(1, 0.8, 0.5);
    return direction.y > 0 ? Color(0.3, 0.5, 1) * (1.5 - direction.y) : Color(0.1);
  });
}

Baked bake_lighting(const Preset& preset, const std::string& target, const std::string& format) {
  OutputRequest request = bake_request(32, format);
  request.target = target;
  request.layout = "faces";
  request.ibl = true;
  return bake(preset, request);
}

Cube in_half_floats(const Cube& sky) {
  BandedCube faces = banded(sky);
  spread_overflow(faces);
  return decode_cube(printed([&](std::FILE* to) { write_ktx2(to, {&faces, 1}, 16); }), "");
}

}  // namespace

TEST_CASE("a constant sky gives constant lighting, in floats even beside 8-bit faces") {
  const Color grey(0.2, 0.5, 3);
  const Baked baked = bake_lighting(
      parse_preset(
          R"({"layers": [{"type": "gradient", "stops": [[-90, [0.2, 0.5, 3]], [90, [0.2, 0.5, 3]]]}]})"),
      "opengl", "png");
  REQUIRE(baked.names.size() == 24);
  CHECK(baked.names[12] == "out/ibl/specular_m1_px.exr");
  CHECK(baked.names[23] == "out/ibl/irradiance_nz.exr");
  for (const int first : {6, 12, 18}) {
    CHECK(worst_error(baked.cube(first), [&](const dvec3&) { return grey; }) < 0.001);
  }
  CHECK(relative_error(baked.vector("/sh9/0"), grey) < 1e-5);
  for (int i = 1; i < 9; ++i) CHECK(glm::length(baked.vector("/sh9/" + std::to_string(i))) < 1e-5);
}

TEST_CASE("the lighting of a tilted linear sky is its formula, in the target's own faces") {
  // Radiance 1 + z / 2 has the irradiance over pi of 1 + z / 3.
  std::string stops = "[-90, [0.5, 0.5, 0.5]]";
  for (int elevation = -88; elevation <= 90; elevation += 2) {
    const std::string value = std::to_string(1 + std::sin(glm::radians(double(elevation))) / 2);
    stops += fmt::format(", [{0}, [{1}, {1}, {1}]]", elevation, value);
  }
  const Baked baked = bake_lighting(
      parse_preset(R"({"layers": [{"type": "gradient", "rotation_deg": [0, 90, 0], "stops": [)" +
                   stops + "]}]}"),
      "bevy", "ktx2");
  REQUIRE(baked.names[2] == "out/ibl/irradiance.ktx2");
  const auto expected = [](const dvec3& flip_z) { return Color(1 - flip_z.z / 3); };
  CHECK(worst_error(baked.cube(2), expected) < 0.003);
  CHECK(worst_error(decode_cube(baked.files.at("out/ibl/specular.ktx2"), "", 1), expected) < 0.003);
  CHECK(baked.vector("/sh9/0").r == Approx(1).epsilon(0.001));
  CHECK(baked.vector("/sh9/2").r == Approx(1.0 / 3).epsilon(0.001));
}

TEST_CASE("each harmonic comes back alone, with the cosine lobe's gain") {
  const int index = GENERATE(range(0, 9));
  const Cube sky = make_cube(32, [&](const dvec3& to) {
    return Color(std::array{1.0, to.y, to.z, to.x, to.x * to.y, to.y * to.z, 3 * to.z * to.z - 1,
                            to.x * to.z, to.x * to.x - to.y * to.y}[index]);
  });
  const std::array<Color, 9> harmonics = irradiance_harmonics(sky, raw_faces());
  const double gain = index == 0 ? 1 : index < 4 ? 2.0 / 3 : 0.25;
  for (int i = 0; i < 9; ++i) CHECK(harmonics[i].g == Approx(i == index ? gain : 0).margin(0.001));
}

TEST_CASE(
    "filtering a sky with a sun agrees with the sum over all texels, so it has no fireflies") {
  const int side = GENERATE(64, 44);
  const double alpha = GENERATE(0.06, 0.25, 1.0);
  CAPTURE(side, alpha);
  const Cube sky = sky_with_sun(side, direction_at(44, 30), 1.5, 5000);
  std::vector<std::tuple<dvec3, double, Color>> texels;
  for_each_texel(sky, [&](const dvec3& light, double solid_angle, const Color& color) {
    texels.emplace_back(light, solid_angle, color);
  });
  const Cube filtered = Convolver(sky).filtered(side / 2, alpha);
  Random random(3);
  double worst = 0;
  for (int i = 0; i < 120; ++i) {
    const double reach_deg = i < 40 ? 12 : 180;
    const ivec3 texel = select_texel(direction_at(44 + reach_deg * random.uniform(-1, 1),
                                                  30 + reach_deg * random.uniform(-1, 1)),
                                     side / 2);
    const dvec3 normal = texel_vector(texel, side / 2);
    dvec4 sum(0);
    for (const auto& [light, solid_angle, color] : texels) {
      sum += ggx_weight(normal, light, alpha) * solid_angle * dvec4(color, 1);
    }
    worst = std::max(worst, relative_error(texel_color(filtered, texel), Color(sum) / sum.a));
  }
  CHECK(worst < 0.015);
  CHECK(relative_error(total_energy(filtered), total_energy(sky)) < 0.02);
}

TEST_CASE("a level's roughness is the one for which its engine reads it") {
  const std::vector<double> filament = specular_roughness(target_named("filament"), 256);
  const std::vector<double> bevy = specular_roughness(target_named("bevy"), 256);
  const std::vector<double> babylon = specular_roughness(target_named("babylon"), 256);
  REQUIRE(filament.size() == 5);
  REQUIRE(babylon.size() == 9);
  for (int level = 1; level < 5; ++level) {
    CHECK(4 * filament[level] * (2 - filament[level]) == Approx(level));
    CHECK(4 * bevy[level] == Approx(level));
    CHECK(0.8 * std::log2(256 * babylon[level] * babylon[level]) == Approx(level));
  }
  CHECK(specular_roughness(target_named("bevy"), 1) == std::vector<double>{0});
}

TEST_CASE("a sun too bright for half floats widens, and keeps its energy, colour and place") {
  const dvec3 sun = GENERATE(direction_at(0, 10), direction_at(45, 5), direction_at(135, 35.264));
  const double radiance = GENERATE(7e4, 3e7);
  const Cube sky = sky_with_sun(96, sun, 1.2, radiance);
  const Color energy = total_energy(sky);
  const dvec3 centre = centre_of_energy(sky);
  const Cube stored = in_half_floats(sky);
  CHECK(relative_error(total_energy(stored), energy) < 0.002);
  CHECK(degrees_between(centre_of_energy(stored), centre) < 0.15);
  CHECK(texel_color(stored, select_texel(sun, 96)).r > 65000);
}

TEST_CASE("a sky that overflows everywhere is clamped") {
  const Cube sky = in_half_floats(make_cube(8, [](const dvec3&) { return Color(1e9); }));
  CHECK(worst_error(sky, [](const dvec3&) { return Color(65504); }) < 0.001);
}

TEST_CASE("every mip level keeps the energy, at any size") {
  const int side = GENERATE(64, 50, 37, 135);
  const Cube sky = sky_with_sun(side, direction_at(40, 33), 3, 1000);
  std::vector<BandedCube> chain = mip_chain(banded(sky));
  CHECK(chain.back()[0].width() == 1);
  for (BandedCube& faces : chain) {
    Cube level;
    for (std::size_t i = 0; i < level.size(); ++i) level[i] = std::move(faces[i]).whole();
    CAPTURE(side, level[0].width());
    CHECK(relative_error(total_energy(level), total_energy(sky)) < 0.01);
  }
}

}  // namespace skybake::test
