#pragma once

#include <string>
#include <vector>

#include "layers/image/piece.hpp"
#include "layers/image/source.hpp"

namespace skybake {

/// A sky's pictures, and where each part of them lies in the world. Move it; never copy it.
struct UnfoldedSky {
  std::vector<Image> images;
  std::vector<Piece> pieces;  ///< Six faces, or one panorama.
  std::string guess;          ///< What was chosen where the files left a choice; else empty.

  bool is_cube() const { return pieces.size() == 6; }
};

/// Reads the files. Throws InputError, naming the file, for what is damaged or no whole sky.
UnfoldedSky unfold(const ImageSource& source);

}  // namespace skybake
