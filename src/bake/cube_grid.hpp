#pragma once

#include "view/face_sets.hpp"

// The texels of a cube with `side` of them along each edge.
namespace skybake {

/// Where a texel's centre lies along its face, from -1 to 1.
inline double face_coordinate(int texel, int side) { return (2.0 * texel + 1) / side - 1; }

inline dvec3 texel_direction(const Face& face, int x, int y, int side) {
  return glm::normalize(face.axes * dvec3(face_coordinate(x, side), face_coordinate(y, side), 1));
}

inline double texel_solid_angle(int x, int y, int side) {
  const dvec3 centre(face_coordinate(x, side), face_coordinate(y, side), 1);
  const double distance_squared = glm::dot(centre, centre);
  return 4 / (distance_squared * std::sqrt(distance_squared) * side * side);
}

}  // namespace skybake
