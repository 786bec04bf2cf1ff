#pragma once

#include <array>
#include <vector>

#include "image/cube_file.hpp"
#include "support/color.hpp"
#include "view/targets.hpp"

// Image-based lighting, from a cube of radiance in floats.
namespace skybake {

inline constexpr int irradiance_px = 32;

/// The perceptual roughness of each level of the target's specular chain.
std::vector<double> specular_roughness(const Target& target, int side_px);

struct FilteredSky {
  std::vector<Cube> specular;  ///< The first level is the radiance itself.
  Cube irradiance;             ///< Over pi: the radiance of a white, matt surface.
};
FilteredSky prefilter(Cube radiance, const Target& target);

/// The weights of 1, y, z, x, xy, yz, 3z^2 - 1, xz and x^2 - y^2, in world axes, whose sum is the
/// irradiance over pi (Ramamoorthi and Hanrahan, 2001).
std::array<Color, 9> irradiance_harmonics(const Cube& radiance, const FaceSet& faces);

}  // namespace skybake
