#include "layers/cloud/kinds.hpp"

#include <array>

namespace skybake {

std::span<const CloudKind> cloud_kinds() {
  // clang-format off
  static const std::array<CloudKind, 6> kinds{{
    {.name = "cumulus", .coverage = 0.35, .base_m = 1300, .thickness_m = 1900, .extinction_per_m = 0.08,
     .tile_m = 36e3, .voxels = {384, 384, 28}, .cells = 14, .weather = {0.5, 0, 0.6},
     .rise = 0.42, .belly = 0.03, .anvil = 0, .turret_m = 75, .lobe_m = 260, .wispiness = 0, .cover_bias = 0},
    {.name = "stratocumulus", .coverage = 0.8, .base_m = 1200, .thickness_m = 700, .extinction_per_m = 0.036,
     .tile_m = 40e3, .voxels = {512, 512, 14}, .cells = 34, .weather = {0.7, 0.3, 0.55},
     .rise = 0.4, .belly = 0.4, .anvil = 0, .turret_m = 35, .lobe_m = 220, .wispiness = 0.15, .cover_bias = 0},
    {.name = "stratus", .coverage = 1, .base_m = 500, .thickness_m = 500, .extinction_per_m = 0.04,
     .tile_m = 30e3, .voxels = {384, 384, 12}, .cells = 16, .weather = {1.2, 0.3, 0.6},
     .rise = 0.25, .belly = 0.3, .anvil = 0, .turret_m = 15, .lobe_m = 260, .wispiness = 0.9, .cover_bias = 0},
    {.name = "altocumulus", .coverage = 0.55, .base_m = 4200, .thickness_m = 260, .extinction_per_m = 0.03,
     .tile_m = 36e3, .voxels = {768, 768, 8}, .cells = 120, .weather = {1.2, 0.5, 0.5},
     .rise = 0.5, .belly = 0.6, .anvil = 0, .turret_m = 12, .lobe_m = 130, .wispiness = 0.4, .cover_bias = 0},
    {.name = "cumulonimbus", .coverage = 0.4, .base_m = 1000, .thickness_m = 9500, .extinction_per_m = 0.05,
     .tile_m = 90e3, .voxels = {320, 320, 44}, .cells = 5, .weather = {0.4, 0, 0.5},
     .rise = 0.5, .belly = 0.03, .anvil = 1, .turret_m = 260, .lobe_m = 750, .wispiness = 0, .cover_bias = 0},
    {.name = "cirrus", .coverage = 0.45, .base_m = 8500, .thickness_m = 1000, .extinction_per_m = 0.001,
     .tile_m = 90e3, .voxels = {384, 384, 8}, .cells = 10, .weather = {1, 0, 0.6},
     .rise = 0.4, .belly = 0.5, .anvil = 0, .turret_m = 40, .lobe_m = 600, .wispiness = 1, .cover_bias = 0},
  }};
  // clang-format on
  return kinds;
}

}  // namespace skybake
