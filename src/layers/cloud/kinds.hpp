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

  bool is_cirrus = false;  ///< Fibres in place of heaps: only `tile_m` applies of the rest.
  double tile_m;           ///< The weather repeats after this distance.
  ivec3 voxels;            ///< Of one tile: east, south and up.
  ivec3 light_voxels;
  double cells;  ///< How many of the largest heaps lie along a tile.
  /// Weights of the weather's parts: banks and gaps, rolls, and each smaller octave of heaps.
  dvec3 weather;

  double rise;       ///< How fast tops climb inward from an edge, in thicknesses per deviation.
  double variety;    ///< How much lower the tops are where the updraughts are weakest.
  double bubble_m;   ///< The spacing of the bubbles that fill the heaps.
  double squash;     ///< Their width over their height.
  double bulge;      ///< How far they stand out at most, in spacings.
  double belly;      ///< The share of the thickness that hangs under the waist; 0 is a flat base.
  double anvil;      ///< How many times wider bubbles spread under the deck's top.
  double lobe_m;     ///< The width of the largest lobes that the march adds.
  double wispiness;  ///< From 0 for crisp tops to 1 for mist.
  double fringe;     ///< How far the detail moves the outline seen from above, in lobes.
  double pace;       ///< Scales the steps of the march, so that each kind is sampled equally well.
};

std::span<const CloudKind> cloud_kinds();

}  // namespace skybake
