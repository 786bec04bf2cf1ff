#pragma once

#include "view/face_sets.hpp"

// The texels of a cube with `side` of them along each edge.
namespace skybake {

/// Where a texel's centre lies along its face, from -1 to 1.
inline double face_coordinate(int texel, int side) { return (2.0 * texel + 1) / side - 1; }

/// In a face's own axes.
inline dvec3 direction_in_face(int x, int y, int side) {
  return glm::normalize(dvec3(face_coordinate(x, side), face_coordinate(y, side), 1));
}

inline dvec3 texel_direction(const Face& face, int x, int y, int side) {
  return face.axes * direction_in_face(x, y, side);
}

/// Of the part of a face between two corners, given in texels. Gauss's rule with 2 x 2 points.
inline double solid_angle_between(const dvec2& low, const dvec2& high, int side) {
  const dvec2 centre = (low + high) / double(side) - 1.0;
  const dvec2 half = (high - low) / double(side);
  const dvec2 offset = half * std::numbers::inv_sqrt3;
  const dvec4 across = centre.x + offset.x * dvec4(-1, 1, -1, 1);
  const dvec4 down = centre.y + offset.y * dvec4(-1, -1, 1, 1);
  const dvec4 squared = 1.0 + across * across + down * down;
  return glm::dot(1.0 / (squared * glm::sqrt(squared)), dvec4(half.x * half.y));
}

inline double texel_solid_angle(int x, int y, int side) {
  return solid_angle_between({x, y}, {x + 1, y + 1}, side);
}

}  // namespace skybake
