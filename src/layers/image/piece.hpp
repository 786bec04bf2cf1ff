#pragma once

#include <array>

#include "image/image.hpp"
#include "support/math.hpp"

namespace skybake {

/// A rectangle of a picture: a cube's face, or a whole panorama. It borrows the picture.
struct Piece {
  const Image* image = nullptr;
  ivec2 origin{0};
  ivec2 size{0};
  dmat3 axes{1};  ///< As View::axes.

  static Piece whole(const Image& image, const dmat3& axes) {
    return {&image, ivec2(0), {image.width(), image.height()}, axes};
  }

  /// Fills `count` texels from `first` on, each `step` further, as premultiplied linear light that
  /// is finite and not negative.
  void read(ivec2 first, ivec2 step, int count, glm::vec4* texels) const;
  /// Interpolated. `at` runs from -1 to 1 across the piece, and stops at its outermost texels.
  glm::vec4 sample(dvec2 at) const;
  /// Where a face shows a direction, as sample() takes it.
  dvec2 place_of(const dvec3& direction) const {
    const dvec3 own = direction * axes;
    return dvec2(own) / own.z;
  }
};

using CubePieces = std::array<Piece, 6>;

}  // namespace skybake
