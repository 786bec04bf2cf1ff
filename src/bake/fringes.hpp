#pragma once

#include "image/banded_image.hpp"

namespace skybake {

/// Gives each clear pixel of a picture with straight alpha the colour of the nearest one that
/// shows, so that filtering draws no dark fringe. Other pictures are left alone.
void color_clear_pixels(BandedImage& picture);

}  // namespace skybake
