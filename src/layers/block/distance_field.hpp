#pragma once

#include <vector>

#include "layers/block/puffs.hpp"

namespace skybake::block {

inline constexpr int voxels_per_cell = 2;

/// The signed distance to the shape at each voxel's centre, x first. Far away it is too small.
std::vector<float> distance_field(const Shape& shape);

}  // namespace skybake::block
