#pragma once

#include <optional>
#include <string>
#include <vector>

#include "gl/uniforms.hpp"
#include "support/color.hpp"

namespace skybake {

/// A sun or the moon. Irradiances are in scene units: pi of them make a white card display white.
struct LightSource {
  dvec3 direction{0, 1, 0};  ///< Toward it.
  /// Set by its layer: colour and strength relative to our sun, or to the full moon.
  Color tint{1};
  double physical_strength = 1;  ///< A further factor, which only a physical supplier applies.
  /// Set by the supplier: above the air, and as it reaches the camera through clear air.
  Color irradiance{0};
  Color irradiance_at_camera{0};
};

/// The light of one frame. Layers fill it in the order of the members; see docs/architecture.md.
struct Lighting {
  // From Layer::place_lights().
  LightSource sun;
  std::vector<LightSource> further_suns;
  std::optional<LightSource> moon;
  double cloud_cover = 0;  ///< The share of the sun's light that decks keep from the camera.

  // From Layer::supply_light().
  std::string supplier_source;  ///< GLSL that defines what light/interface.glsl declares.
  bool is_physical = false;
  bool has_ground = false;
  double sun_depth_deg = 0;   ///< Below the horizon that the camera sees; 0 if there is none.
  double scene_per_nit = 1;   ///< The automatic or fixed exposure.
  double night_sky_gain = 1;  ///< Scales stars, nebulae and auroras: 1 at night, 0 by day.
  double moon_radiance = 1;   ///< Of the full moon's bright highlands, above the air.

  // From the supplier and from Layer::cast_shade(): for every shader that uses the light.
  gl::Uniforms uniforms;
  std::string defines;

  /// What lights the layers: first the key light, which is the sun or else the moon, faded so that
  /// the change-over shows no jump; then the further suns.
  std::vector<LightSource> lights() const;

  /// GLSL and uniforms of light/interface.glsl.
  std::string shader_source() const;
  gl::Uniforms shader_uniforms() const;
};

}  // namespace skybake
