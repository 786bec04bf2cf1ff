#pragma once

#include <string>

#include "gl/texture.hpp"
#include "light/air/sky.hpp"

// The textures that shaders/light/physical.glsl reads, which states the inverse of each layout.
namespace skybake::air {

gl::Texture texture_of(const std::vector<glm::vec4>& texels, const gl::TextureSpec& spec);

/// GLSL constants for the layouts.
std::string table_constants();

/// One source of light in the sky.
struct Illuminant {
  dvec3 direction;
  Color strength;  ///< Relative to the sun.
  ScatteredLight light;
};

/// Irradiances from sky and ground, in lux.
struct Ambient {
  Color from_above{0};
  Color from_below{0};
  Color toward_light{0};  ///< What an upright face gains by facing the light.
};
Ambient ambient_of(const Illuminant& illuminant, double altitude_m, double light_mu);

/// What the sky shows beside the scattered light of its illuminants.
struct Dressing {
  double scene_per_nit = 1;
  double ground_haze = 0;  ///< At the camera's height.
  Color airglow_nits{0};   ///< At the zenith.
};

/// All illuminants' skies in one, by world azimuth.
struct SkyTables {
  gl::Texture radiance;
  gl::Texture haze;  ///< The share of that radiance that lies before each slice.
};
SkyTables tabulate_sky(const Medium& medium, const Sightlines& sightlines,
                       std::span<const Illuminant> illuminants,
                       std::span<const SkyGrid* const> grids, const Dressing& dressing);

/// By distance and row: the transmittance, and in alpha the share of the path's opacity.
gl::Texture tabulate_distances(const Sightlines& sightlines);

gl::Texture tabulate_beams(const BeamTable& beams);

/// Ambient light by height and by the first illuminant's local `mu`, which spans `mu_range`.
gl::Texture tabulate_ambient(std::span<const Illuminant> illuminants, const dvec2& mu_range,
                             const Dressing& dressing);

}  // namespace skybake::air
