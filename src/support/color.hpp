#pragma once

#include <cmath>
#include <cstdint>

#include "support/math.hpp"

namespace skybake {

/// Linear Rec. 709, where 1 is display white.
using Color = dvec3;

inline double linear_from_srgb(double encoded) {
  return encoded <= 0.04045 ? encoded / 12.92 : std::pow((encoded + 0.055) / 1.055, 2.4);
}

inline double srgb_from_linear(double linear) {
  return linear <= 0.0031308 ? 12.92 * linear : 1.055 * std::pow(linear, 1 / 2.4) - 0.055;
}

/// From 0xRRGGBB in sRGB.
inline Color color_from_hex(std::uint32_t hex) {
  const auto channel = [&](int shift) { return linear_from_srgb((hex >> shift & 255) / 255.0); };
  return {channel(16), channel(8), channel(0)};
}

inline double luminance(const Color& color) {
  return glm::dot(color, Color(0.2126, 0.7152, 0.0722));
}

inline double brightest_channel(const Color& color) {
  return std::fmax(color.r, std::fmax(color.g, color.b));
}

}  // namespace skybake
