// Each engine's lookup rule is written here from its own sources, and not from src/view.

#include "support/random.hpp"
#include "tests/bake/baking.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/gpu.hpp"

namespace skybake::test {
namespace {

constexpr int side = 24;
constexpr double texel_deg = 4;  // Just over half the diagonal of a texel, with 8-bit rounding.

using Lookup = std::function<dvec4(const dvec3& world)>;

double worst_error_deg(const Lookup& look) {
  Random random(1);
  double worst = 0;
  for (int i = 0; i < 500; ++i) {
    const dvec3 direction = direction_at(random.uniform(0, 360), random.uniform(-90, 90));
    worst = std::max(worst, degrees_between(direction, direction_shown(look(direction))));
  }
  return worst;
}

Baked bake_for(const std::string& target, const std::string& layout, const std::string& format) {
  OutputRequest request = bake_request(side, format);
  request.target = target;
  request.layout = layout;
  return bake(direction_sky(), request);
}

dvec3 sampler_vector(const std::string& target, const dvec3& world) {
  if (target == "opengl" || target == "godot" || target == "filament") return world;
  if (target == "threejs") return {-world.x, world.y, world.z};
  if (target == "unreal") return {world.x, world.z, world.y};
  return {world.x, world.y, -world.z};
}

dvec3 turned_by(const dvec3& axis, double angle_deg, const dvec3& vector) {
  return rotation_about(axis, angle_deg) * vector;
}

const char* const bare_sun = R"({"layers": [{"type": "sun", "glow": 0}]})";

}  // namespace

TEST_CASE("a target alone writes what its engine loads most easily") {
  using Names = std::pair<const char*, const char*>;
  const auto [target, first_file] = GENERATE(values<Names>({{"", "px.png"},
                                                            {"opengl", "px.png"},
                                                            {"vulkan", "sky.ktx2"},
                                                            {"directx", "sky.dds"},
                                                            {"unity", "sky.exr"},
                                                            {"unreal", "sky.dds"},
                                                            {"godot", "sky.exr"},
                                                            {"threejs", "px.png"},
                                                            {"babylon", "sky_px.jpg"},
                                                            {"bevy", "sky.ktx2"},
                                                            {"filament", "sky.hdr"},
                                                            {"blender", "sky.exr"},
                                                            {"quake", "sky_rt.tga"},
                                                            {"source", "skyrt.tga"},
                                                            {"minecraft", "sky1.png"}}));
  CHECK(bake_for(target, "", "").names[0] == std::string("out/") + first_file);
}

TEST_CASE("an engine's cube sampler finds each direction in faces and containers") {
  const std::string target =
      GENERATE("opengl", "vulkan", "directx", "unity", "unreal", "godot", "threejs", "babylon",
               "bevy", "filament", "blender", "minecraft");
  const std::string format = GENERATE("png", "ktx2", "dds");
  CAPTURE(target, format);
  const Cube cube = bake_for(target, "faces", format).cube();
  CHECK(worst_error_deg([&](const dvec3& world) {
          return dvec4(texel_color(cube, select_texel(sampler_vector(target, world), side)), 1);
        }) < texel_deg);
}

TEST_CASE("each face lies in its cell of a grid") {
  // The cells row by row, with faces counted from px as 0. OptiFine has a grid of its own.
  using Grid = std::tuple<std::string, std::string, int, std::string>;
  const auto grid = GENERATE(values<Grid>({{"unity", "cross", 4, ".2..1405.3.."},
                                           {"unity", "vcross", 3, ".2.140.3..5."},
                                           {"godot", "strip", 6, "012345"},
                                           {"bevy", "vstrip", 1, "012345"},
                                           {"godot", "3x2", 3, "012345"},
                                           {"godot", "2x3", 2, "012345"},
                                           {"minecraft", "3x2", 3, "325140"}}));
  const std::string target = std::get<0>(grid);
  const std::string layout = std::get<1>(grid);
  const int columns = std::get<2>(grid);
  const std::string cells = std::get<3>(grid);
  CAPTURE(target, layout);
  const Baked baked = bake_for(target, layout, "");
  const Image picture = baked.picture(baked.names[0]);
  REQUIRE(picture.width() == columns * side);
  REQUIRE(picture.height() == int(cells.size()) / columns * side);
  CHECK(worst_error_deg([&](const dvec3& world) {
          const ivec3 texel = select_texel(sampler_vector(target, world), side);
          const int cell = cells.find(char('0' + texel.z));
          const bool is_turned = layout == "vcross" && texel.z == 5;
          return linear_pixel(picture, ivec2(cell % columns, cell / columns) * side +
                                           (is_turned ? side - 1 - ivec2(texel) : ivec2(texel)));
        }) < texel_deg);
}

TEST_CASE("a panorama has its target's centre, and is not mirrored") {
  using Centre = std::pair<const char*, double>;
  const Centre centre = GENERATE(values<Centre>({{"", 90},
                                                 {"unity", 90},
                                                 {"godot", 180},
                                                 {"threejs", 90},
                                                 {"babylon", 0},
                                                 {"filament", 180},
                                                 {"blender", 90}}));
  CAPTURE(centre.first);
  const Image picture = bake_for(centre.first, "equirect", "hdr").picture("out/sky.hdr");
  CHECK(worst_error_deg([&](const dvec3& world) {
          const double u = glm::fract((azimuth_deg_of(world) - centre.second) / 360 + 0.5);
          const double v = 0.5 - elevation_deg_of(world) / 180;
          return linear_pixel(picture, ivec2(u * 4 * side, v * 2 * side));
        }) < texel_deg);
}

TEST_CASE("Quake's sky box finds each direction") {
  const std::string target = GENERATE("quake", "source");
  const Baked baked = bake_for(target, "", "");
  CHECK(worst_error_deg([&](const dvec3& world) {
          // The map has north on +Y and up on +Z. On each side, s runs right and t runs up.
          const dvec3 map(world.x, -world.z, world.y);
          const std::map<std::string, dvec3> sides{
              {"rt", {-map.y, map.z, map.x}},  {"lf", {map.y, map.z, -map.x}},
              {"bk", {map.x, map.z, map.y}},   {"ft", {-map.x, map.z, -map.y}},
              {"up", {-map.y, -map.x, map.z}}, {"dn", {-map.y, map.x, -map.z}}};
          const auto& [name, st] =
              *std::ranges::max_element(sides, {}, [](const auto& each) { return each.second.z; });
          const ivec2 at((dvec2(st.x, -st.y) / st.z + 1.0) * (side / 2.0));
          return linear_pixel(
              baked.picture((target == "quake" ? "out/sky_" : "out/sky") + name + ".tga"), at);
        }) < texel_deg);
}

TEST_CASE("an OpenGL samplerCube reads raw faces with the world direction") {
  Bytes texels;
  for (const Image& face : bake_for("opengl", "", "png").cube()) {
    texels.append(reinterpret_cast<const char*>(face.bytes().data()), face.bytes().size());
  }
  gl::Texture cube({{side, side, 6}, gl::Format::srgba8, gl::Shape::cube});
  cube.upload(texels.data(), 3);
  const gl::Texture sampled({});
  CHECK(worst_error_deg([&](const dvec3& world) {
          gpu().draw(R"(uniform samplerCube u_sky; uniform vec3 u_toward; out vec4 color;
                        void main() { color = textureLod(u_sky, u_toward, 0.0); })",
                     {{"u_sky", &cube}, {"u_toward", world}}, {&sampled});
          return dvec4(sampled.read()[0]);
        }) < 1.5);
}

TEST_CASE("the sun lands within 0.1 degrees, on edges and corners too, where the manifest says") {
  const dvec2 place =
      GENERATE(dvec2(60, 20), dvec2(45, 10), dvec2(225, 35.264), dvec2(300, 88), dvec2(170, -44));
  CAPTURE(place.x, place.y);
  const Baked baked = bake(parse_preset(bare_sun, {"sun.azimuth_deg=" + std::to_string(place.x),
                                                   "sun.elevation_deg=" + std::to_string(place.y)}),
                           bake_request(128));
  CHECK(degrees_between(centre_of_energy(baked.cube()), direction_at(place.x, place.y)) < 0.1);
  CHECK(degrees_between(baked.vector("/sun/direction"), direction_at(place.x, place.y)) < 1e-6);
  CHECK(baked.manifest.at("/sun/azimuth_deg") == Approx(place.x));
  CHECK(baked.manifest.at("/sun/elevation_deg") == Approx(place.y));
}

TEST_CASE("an engine's light, turned as the manifest says, shines from the sun") {
  const std::string target = GENERATE("unity", "unreal", "godot", "blender", "quake", "source");
  CAPTURE(target);
  OutputRequest request = bake_request(4);
  request.target = target;
  const Baked baked = bake(parse_preset(bare_sun, {"sun.direction=[0.6, 0.3, -0.2]"}), request);
  const dvec3 angles = baked.vector("/sun/engine/rotation_deg");
  const dvec3 x(1, 0, 0);
  const dvec3 y(0, 1, 0);
  const dvec3 z(0, 0, 1);
  // The sun in the engine's axes, and the way in which its light then travels.
  const std::map<std::string, std::pair<dvec3, dvec3>> engines{
      {"unity", {{0.6, 0.3, 0.2}, turned_by(y, angles.y, turned_by(x, angles.x, z))}},
      {"unreal", {{0.6, -0.2, 0.3}, turned_by(z, angles.z, turned_by(y, -angles.y, x))}},
      {"godot", {{0.6, 0.3, -0.2}, turned_by(y, angles.y, turned_by(x, angles.x, -z))}},
      {"blender", {{0.6, 0.2, 0.3}, turned_by(z, angles.z, turned_by(x, angles.x, -z))}},
      {"quake", {{0.6, 0.2, 0.3}, -turned_by(z, angles.y, turned_by(y, -angles.x, x))}},
      {"source", {{0.6, 0.2, 0.3}, turned_by(z, angles.y, turned_by(y, -angles.x, x))}}};
  const auto& [sun, travel] = engines.at(target);
  CHECK(degrees_between(travel, -sun) < 1e-6);
  CHECK(degrees_between(baked.vector("/sun/engine/toward_light"), sun) < 1e-6);
  CHECK(degrees_between(baked.vector("/sun/engine/light_direction"), -sun) < 1e-6);
}

TEST_CASE("OptiFine is told to keep the sky still and opaque") {
  CHECK(bake_for("minecraft", "", "").files.at("out/sky1.properties") ==
        "source=./sky1.png\nblend=replace\nrotate=false\n");
}

}  // namespace skybake::test
