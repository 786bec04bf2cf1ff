#include "view/targets.hpp"

#include "support/errors.hpp"
#include "support/text.hpp"

namespace skybake {
namespace {

constexpr double north_deg = 0;
constexpr double south_deg = 180;

// Engines' axes, by where they put the world's. All of them have east on +X.
constexpr dmat3 north_on_z{{1, 0, 0}, {0, 1, 0}, {0, 0, -1}};
constexpr dmat3 north_on_y{{1, 0, 0}, {0, 0, 1}, {0, -1, 0}};
constexpr dmat3 south_on_y{{1, 0, 0}, {0, 0, 1}, {0, 1, 0}};

using Angles = std::array<dvec3, 3>;
constexpr dvec3 azimuth(1, 0, 0);
constexpr dvec3 elevation(0, 1, 0);
constexpr dvec3 turn(0, 0, 360);
constexpr dvec3 none(0);

std::array<std::string, 6> all_six(const std::string& prefix) {
  return {prefix, prefix, prefix, prefix, prefix, prefix};
}

Layout optifine_grid() {
  return {"3x2",
          Layout::Kind::grid,
          {3, 2},
          {{{{2, 1}}, {{0, 1}}, {{1, 0}}, {{0, 0}}, {{1, 1}}, {{2, 0}}}}};
}

}  // namespace

const std::vector<Target>& targets() {
  static const std::vector<Target> all{
      {.name = "opengl", .faces = raw_faces()},
      {.name = "vulkan", .faces = flip_z_faces(), .format = "ktx2", .lighting_format = "ktx2"},
      {.name = "directx",
       .faces = flip_z_faces(),
       .format = "dds",
       .lighting_format = "dds",
       .light = {north_on_z}},
      {.name = "unity",
       .faces = flip_z_faces(),
       .layout = "equirect",
       .format = "exr",
       .face_prefixes = {"left_", "right_", "up_", "down_", "front_", "back_"},
       .light = {north_on_z, "intensity", 1 / pi, Angles{elevation, azimuth + turn / 2.0, none}}},
      {.name = "unreal",
       .faces = z_up_faces(),
       .panorama_centre_deg = north_deg,
       .format = "dds",
       .container_depth = 8,
       .reads_dx10_bytes = false,
       .light = {south_on_y, "intensity", 1, Angles{none, -elevation, azimuth + turn / 4.0}}},
      {.name = "godot",
       .faces = raw_faces(),
       .panorama_centre_deg = south_deg,
       .layout = "equirect",
       .format = "exr",
       .light = {dmat3(1), "light_energy", 1 / pi, Angles{-elevation, turn / 2.0 - azimuth, none}}},
      {.name = "threejs",
       .faces = flip_x_faces(),
       .reads_dx10_bytes = false,
       .roughness_mapping = RoughnessMapping::quadratic,
       .last_specular_px = 8},
      {.name = "babylon",
       .faces = flip_z_faces(),
       .panorama_centre_deg = north_deg,
       .format = "jpg",
       .face_prefixes = all_six("sky_"),
       .reads_dx10_bytes = false,
       .roughness_mapping = RoughnessMapping::logarithmic,
       .last_specular_px = 1,
       .lighting_format = "dds",
       .light = {north_on_z}},
      {.name = "bevy",
       .faces = flip_z_faces(),
       .format = "ktx2",
       .lighting_format = "ktx2",
       .light = {dmat3(1), "illuminance"}},
      {.name = "filament",
       .faces = raw_faces(),
       .panorama_centre_deg = south_deg,
       .layout = "equirect",
       .format = "hdr",
       .roughness_mapping = RoughnessMapping::quadratic},
      {.name = "blender",
       .faces = flip_z_faces(),
       .layout = "equirect",
       .format = "exr",
       .light = {north_on_y, "strength", 1,
                 Angles{turn / 4.0 - elevation, none, turn / 2.0 - azimuth}}},
      {.name = "quake",
       .faces = quake_faces(),
       .format = "tga",
       .face_prefixes = all_six("sky_"),
       .light = {north_on_y, "intensity", 100 / pi, Angles{elevation, turn / 4.0 - azimuth, none}}},
      {.name = "source",
       .faces = quake_faces(),
       .format = "tga",
       .face_prefixes = all_six("sky"),
       .light = {north_on_y, "brightness", 255 / pi,
                 Angles{-elevation, turn * 0.75 - azimuth, none}}},
      {.name = "minecraft",
       .faces = flip_z_faces(),
       .layout = "3x2",
       .picture_name = "sky1",
       .own_layout = optifine_grid()}};
  return all;
}

std::vector<std::string> target_names() {
  std::vector<std::string> names;
  for (const Target& target : targets()) names.push_back(target.name);
  return names;
}

const Target& target_named(std::string_view name) {
  for (const Target& target : targets()) {
    if (target.name == name) return target;
  }
  throw InputError("There is no target \"{}\". {}", name, suggest(name, target_names()));
}

const Layout& layout_for(const Target& target, std::string_view name) {
  const bool is_own = target.own_layout && target.own_layout->name == name;
  return is_own ? *target.own_layout : layout_named(name);
}

}  // namespace skybake
