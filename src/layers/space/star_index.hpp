#pragma once

#include <vector>

#include "gl/texture.hpp"
#include "support/color.hpp"

namespace skybake {

struct StarRecord {
  glm::vec4 place;       ///< Its direction, and how far its glare shows in radians, or 0.
  glm::vec4 irradiance;  ///< w is 1 if the star belongs to the Milky Way, otherwise 0.
};

/// A grid on a cube, in which each cell lists the stars that can light a ray through it.
struct StarIndex {
  /// The faces +x, -x, +y, -y, +z, -z, one below another. A cell holds the number of its first
  /// record. Empty cells share record 0, which is dark.
  gl::Texture cells;
  /// The halves of the records, cell after cell in rows of 1024.
  gl::Texture places;
  gl::Texture irradiances;  ///< The last of a cell has 2 added to w.
};

/// `blur_rad` is how far from a star a pixel can see it. Each cell keeps the order of `stars`, so
/// that a pixel's sum does not depend on the grid.
StarIndex make_star_index(const std::vector<StarRecord>& stars, double blur_rad);

}  // namespace skybake
