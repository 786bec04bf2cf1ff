#pragma once

#include <optional>

#include "golden/tolerance.hpp"
#include "image/image.hpp"

namespace skybake {

/// Where two pictures differ, over a dim copy of the expected one: blue for what may be noise,
/// red to orange for outliers, yellow past the peak limit, magenta for NaN and infinity. Pictures
/// of different sizes or kinds have none.
std::optional<Image> heat_map(const Image& expected, const Image& actual,
                              const Tolerance& tolerance);

/// An 8-bit picture that a browser can show. Floats are multiplied by `gain` first.
Image viewable(const Image& image, double gain);

/// The gain that brings a float picture's typical lit pixel to mid grey.
double viewing_gain(const Image& image);

}  // namespace skybake
