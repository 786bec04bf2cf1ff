#include "layers/cloud/kinds.hpp"

#include <array>

namespace skybake {

std::span<const CloudKind> cloud_kinds() {
  // clang-format off
  static const std::array<CloudKind, 6> kinds{{
    {.name = "cumulus", .coverage = 0.35, .base_m = 1300, .thickness_m = 2800,
     .extinction_per_m = 0.12, .tile_m = 36e3, .voxels = {320, 320, 30},
     .light_voxels = {192, 192, 22}, .cells = 16, .weather = {0.4, 0, 0.7},
     .rise = 0.48, .variety = 0.72, .bubble_m = 430, .squash = 1, .bulge = 0.6,
     .belly = 0, .anvil = 0, .lobe_m = 230, .wispiness = 0,
     .fringe = -0.26, .pace = 1},
    {.name = "stratocumulus", .coverage = 0.8, .base_m = 1200, .thickness_m = 1000,
     .extinction_per_m = 0.09, .tile_m = 40e3, .voxels = {448, 448, 12},
     .light_voxels = {256, 256, 10}, .cells = 34, .weather = {1.1, 0.4, 0.55},
     .rise = 0.4, .variety = 0.5, .bubble_m = 400, .squash = 1.3, .bulge = 0.5,
     .belly = 0.25, .anvil = 0, .lobe_m = 190, .wispiness = 0.45,
     .fringe = -0.17, .pace = 0.62},
    {.name = "stratus", .coverage = 1, .base_m = 500, .thickness_m = 650,
     .extinction_per_m = 0.09, .tile_m = 30e3, .voxels = {256, 256, 12},
     .light_voxels = {192, 192, 10}, .cells = 16, .weather = {1.2, 0.3, 0.6},
     .rise = 0.22, .variety = 0.2, .bubble_m = 500, .squash = 2.5, .bulge = 0.3,
     .belly = 0.3, .anvil = 0, .lobe_m = 240, .wispiness = 0.65,
     .fringe = -0.15, .pace = 1},
    {.name = "altocumulus", .coverage = 0.38, .base_m = 4200, .thickness_m = 320,
     .extinction_per_m = 0.04, .tile_m = 32e3, .voxels = {640, 640, 8},
     .light_voxels = {384, 384, 6}, .cells = 105, .weather = {1.1, 0.9, 0.4},
     .rise = 0.3, .variety = 0.4, .bubble_m = 190, .squash = 1.4, .bulge = 0.6,
     .belly = 0.4, .anvil = 0, .lobe_m = 100, .wispiness = 0.7,
     .fringe = -0.31, .pace = 0.5},
    {.name = "cumulonimbus", .coverage = 0.35, .base_m = 1000, .thickness_m = 10500,
     .extinction_per_m = 0.07, .tile_m = 90e3, .voxels = {256, 256, 36},
     .light_voxels = {160, 160, 28}, .cells = 6, .weather = {0.4, 0, 0.42},
     .rise = 0.75, .variety = 0.35, .bubble_m = 1250, .squash = 1, .bulge = 0.6,
     .belly = 0, .anvil = 7, .lobe_m = 480, .wispiness = 0,
     .fringe = -0.05, .pace = 0.75},
    {.name = "cirrus", .coverage = 0.4, .base_m = 8500, .thickness_m = 1000,
     .extinction_per_m = 0.0003, .is_cirrus = true, .tile_m = 56e3},
  }};
  // clang-format on
  return kinds;
}

}  // namespace skybake
