#pragma once

#include <cstring>

#include "image/image.hpp"

namespace skybake {

/// Copies `part` into `whole`, with its top left at (x, y). It must fit, and be of the same kind.
inline void paste(const Image& part, Image& whole, int x, int y) {
  const std::size_t row_bytes = part.width() * part.pixel_bytes();
  for (int row = 0; row < part.height(); ++row) {
    const std::size_t first = std::size_t(y + row) * whole.width() + x;
    std::memcpy(&whole.bytes()[first * whole.pixel_bytes()], &part.bytes()[row * row_bytes],
                row_bytes);
  }
}

}  // namespace skybake
