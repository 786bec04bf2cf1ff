#pragma once

#include "image/cube_file.hpp"

namespace skybake {

/// Makes a cube of floats fit in half floats. What a texel holds above their range goes to the
/// nearest texels with room, across edges too, so a sun grows wider and keeps its energy.
void spread_overflow(BandedCube& cube);

}  // namespace skybake
