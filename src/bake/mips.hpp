#pragma once

#include <vector>

#include "image/cube_file.hpp"

namespace skybake {

/// `base` and every smaller level, down to one texel. A texel is the mean, in linear light, of
/// exactly the solid angle that it covers. So the faces still join, and every level holds the same
/// energy.
std::vector<BandedCube> mip_chain(BandedCube base);

}  // namespace skybake
