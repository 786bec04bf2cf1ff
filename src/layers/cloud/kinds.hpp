#pragma once

#include <span>
#include <string_view>

#include "support/math.hpp"

namespace skybake {

/// What makes a genus of cloud look like itself. Lengths are at `scale` 1.
struct CloudKind {
  std::string_view name;
  double coverage;
  double base_m;
  double thickness_m;
  double extinction_per_m;

  double tile_m;  ///< The weather repeats after this distance.
  ivec3 voxels;   ///< Of one tile: east, south and up.
  double cells;   ///< How many of the largest heaps lie along a tile.
  /// Weights of the weather's parts: banks and gaps, rolls, and each smaller octave of heaps.
  dvec3 weather;

  double rise;        ///< How fast tops climb inward from an edge, in thicknesses per deviation.
  double belly;       ///< How far the base sags under a heap, relative to the top.
  double anvil;       ///< 1 if the tallest heaps spread out under the deck's top.
  double turret_m;    ///< The deviation of the lobes that the voxels hold.
  double lobe_m;      ///< The width of the largest lobes that the march adds.
  double wispiness;   ///< From 0 for crisp tops to 1 for mist.
  double cover_bias;  ///< In deviations: makes up for what the detail adds to the cover.
};

std::span<const CloudKind> cloud_kinds();

}  // namespace skybake
