#pragma once

#include <vector>

#include "fields/field.hpp"
#include "gl/texture.hpp"
#include "light/lighting.hpp"

namespace skybake {

/// A sky whose colour depends on elevation alone, tabulated for shaders/light/painted.glsl.
struct GradientTable {
  gl::Texture texture;
  Color mean_above;  ///< Radiances, cosine-weighted about the zenith and the nadir.
  Color mean_below;
};

/// `stops` are sorted by elevation, and blend in linear light.
GradientTable tabulate_gradient(const std::vector<ColorStop>& stops);

/// Light that suits a painted sky: the darker the paint, the weaker the sun and the more stars.
void supply_painted_light(const GradientTable& gradient, const dmat3& to_local, bool has_ground,
                          Lighting& lighting);

/// White light, with no air and no ground.
void supply_vacuum_light(Lighting& lighting);

}  // namespace skybake
