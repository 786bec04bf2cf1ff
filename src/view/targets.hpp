#pragma once

#include <array>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "view/layouts.hpp"

namespace skybake {

/// How an engine picks a level of a prefiltered chain for the perceptual roughness r, where M is
/// the last level and N the first level's side.
enum class RoughnessMapping {
  linear,       ///< M r
  quadratic,    ///< M r (2 - r)
  logarithmic,  ///< 0.8 log2(N r^2)
};

/// A directional light as an engine's editor or API takes it.
struct LightTerms {
  dmat3 from_world{1};  ///< To the engine's axes.
  std::string energy_name = "intensity";
  double energy_per_irradiance = 1;
  /// Its angles in degrees, as weights of the light's azimuth, its elevation and 1.
  std::optional<std::array<dvec3, 3>> rotation;
};

/// What one engine expects of a sky. docs/engines.md gives the source of each row.
struct Target {
  std::string name;
  FaceSet faces;
  double panorama_centre_deg = 90;

  // What it loads most easily.
  std::string layout = "faces";
  std::string format = "png";
  int container_depth = 16;

  std::string picture_name = "sky";          ///< Of a file that holds the whole sky.
  std::array<std::string, 6> face_prefixes;  ///< What stands before each face's name.
  std::optional<Layout> own_layout;          ///< Replaces the common layout of that name.
  bool reads_dx10_bytes = true;              ///< If not, an 8-bit DDS gets the old header.

  RoughnessMapping roughness_mapping = RoughnessMapping::linear;
  int last_specular_px = 16;
  std::string lighting_format = "exr";  ///< Unless the sky's own format holds floats.

  LightTerms light;
};

const std::vector<Target>& targets();
std::vector<std::string> target_names();
/// Throws InputError, with the nearest name, if there is none.
const Target& target_named(std::string_view name);

/// The layout of that name as `target` arranges it. Throws InputError if there is none.
const Layout& layout_for(const Target& target, std::string_view name);

}  // namespace skybake
