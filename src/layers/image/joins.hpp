#pragma once

#include <string>

#include "layers/image/piece.hpp"

namespace skybake {

/// How far colours jump across a cube's edges, in all. It can show neither north nor a mirror.
double mismatch_of(const CubePieces& faces);

/// Whether a `mismatch` is enough of a gain on the `usual` arrangement's not to be chance.
bool is_clearly_better(double mismatch, double usual);

struct Arrangement {
  CubePieces faces;
  std::array<std::string, 6> changes;  ///< Such as "turned 90°", where a face is not as it came.
};

/// Moves the sides, but for pz, and turns or mirrors the top and the bottom, wherever that makes
/// the edges join clearly better. The faces stay in their order, and get other axes.
Arrangement arrange_by_edges(const CubePieces& usual);

}  // namespace skybake
