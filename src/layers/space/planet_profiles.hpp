#pragma once

#include "gl/gpu.hpp"

// What varies across a planet in one direction only, as mip-mapped rows of 2048 and 1024 texels.
namespace skybake {

/// From the inner edge to the outer, in the middle half of the row. Alpha is the optical depth, and
/// the colour is multiplied by it.
gl::Texture ring_profile(gl::Gpu& gpu, unsigned seed, double density);

/// A gas giant's tone, from 0 to 1, by the sine of the latitude.
gl::Texture belt_profile(gl::Gpu& gpu, unsigned seed);

}  // namespace skybake
