#pragma once

#include <vector>

#include "support/files.hpp"

namespace skybake {

/// How a set names its faces, which says how far the names can be trusted.
enum class Naming {
  axes,     ///< px, posx, +x
  quake,    ///< rt, lf, up
  words,    ///< right, left, top
  compass,  ///< east, west, up
};

struct NamedFaces {
  Naming naming = Naming::axes;
  std::vector<fs::path> files;  ///< In the order of a FaceSet, with right as px and front as pz.
};

/// Picks a cube's faces out of `pictures`, which lie in `folder`, by their names in any letter case
/// and with any prefix. Throws InputError if a face is missing or there are several of it.
NamedFaces name_faces(const std::vector<fs::path>& pictures, const fs::path& folder);

}  // namespace skybake
