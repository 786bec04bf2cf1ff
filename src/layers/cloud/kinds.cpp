#include "layers/cloud/kinds.hpp"

#include <array>

namespace skybake {

std::span<const CloudKind> cloud_kinds() {
  // clang-format off
  static const std::array<CloudKind, 6> kinds{{
    {.name = "cumulus", .coverage = 0.3, .base_m = 1300, .thickness_m = 1600, .extinction_per_m = 0.08,
     .tile_m = 36e3, .voxels = {384, 384, 28}, .cells = 16, .weather = {0.35, 0, 0.62},
     .rise = 0.3, .bubble_m = 400, .squash = 1, .bulge = 0.5, .belly = 0, .anvil = 0, .lobe_m = 210, .wispiness = 0, .fringe = 0},
    {.name = "stratocumulus", .coverage = 0.8, .base_m = 1200, .thickness_m = 700, .extinction_per_m = 0.036,
     .tile_m = 40e3, .voxels = {512, 512, 14}, .cells = 34, .weather = {0.7, 0.3, 0.55},
     .rise = 0.35, .bubble_m = 400, .squash = 1.3, .bulge = 0.5, .belly = 0.25, .anvil = 0, .lobe_m = 190, .wispiness = 0.2, .fringe = 0},
    {.name = "stratus", .coverage = 1, .base_m = 500, .thickness_m = 500, .extinction_per_m = 0.04,
     .tile_m = 30e3, .voxels = {384, 384, 12}, .cells = 16, .weather = {1.2, 0.3, 0.6},
     .rise = 0.25, .bubble_m = 500, .squash = 2.5, .bulge = 0.3, .belly = 0.3, .anvil = 0, .lobe_m = 240, .wispiness = 0.9, .fringe = 0},
    {.name = "altocumulus", .coverage = 0.55, .base_m = 4200, .thickness_m = 260, .extinction_per_m = 0.03,
     .tile_m = 36e3, .voxels = {768, 768, 8}, .cells = 120, .weather = {1.2, 0.5, 0.5},
     .rise = 0.3, .bubble_m = 230, .squash = 1.3, .bulge = 0.6, .belly = 0.4, .anvil = 0, .lobe_m = 110, .wispiness = 0.5, .fringe = 0},
    {.name = "cumulonimbus", .coverage = 0.4, .base_m = 1000, .thickness_m = 9500, .extinction_per_m = 0.05,
     .tile_m = 90e3, .voxels = {320, 320, 44}, .cells = 5, .weather = {0.4, 0, 0.5},
     .rise = 0.4, .bubble_m = 1250, .squash = 1, .bulge = 0.6, .belly = 0, .anvil = 1, .lobe_m = 650, .wispiness = 0, .fringe = 0},
    {.name = "cirrus", .coverage = 0.45, .base_m = 8500, .thickness_m = 1000, .extinction_per_m = 0.001,
     .tile_m = 90e3, .voxels = {384, 384, 8}, .cells = 10, .weather = {1, 0, 0.6},
     .rise = 0.4, .bubble_m = 1500, .squash = 2, .bulge = 0.3, .belly = 0.5, .anvil = 0, .lobe_m = 600, .wispiness = 1, .fringe = 0},
  }};
  // clang-format on
  return kinds;
}

}  // namespace skybake
