#pragma once

#include <array>
#include <vector>

#include "image/cube_file.hpp"
#include "support/math.hpp"

namespace skybake {

/// Filters a cube with the GGX lobe, seen along the normal (Karis, 2013). It draws no random
/// samples, so a sun leaves no fireflies: every texel counts, and distant ones count in groups, as
/// in a tree code (Barnes and Hut, 1986).
class Convolver {
 public:
  /// Texels that count as one. Its directions are means, and so a little shorter than 1.
  struct Group {
    glm::vec3 direction{0};
    float solid_angle = 0;
    glm::vec3 bright_direction{0};  ///< Weighted by energy, which keeps a sun in its place.
    glm::vec3 energy{0};            ///< Radiance times solid angle.
  };
  struct Level {
    int side = 0;
    std::vector<Group> groups;  ///< Face by face, row by row.

    std::size_t index(int face, int x, int y) const {
      return (std::size_t(face) * side + y) * side + x;
    }
  };

  /// `radiance` holds floats.
  explicit Convolver(const Cube& radiance);

  /// In the face set of `radiance`. An `alpha` of 1 gives the cosine lobe, and so irradiance / pi.
  Cube filtered(int side, double alpha) const;

 private:
  std::vector<Level> levels_;  ///< From single texels to whole faces.
};

}  // namespace skybake
