#pragma once

#include <fmt/format.h>

#include <vector>

#include "fields/field.hpp"

namespace skybake {

inline constexpr std::size_t most_palette_colors = 7;

/// A palette as shaders/space/palette.glsl reads it: the first colour, then the steps from each
/// colour to the next, which are black past the last.
inline std::vector<dvec3> palette_steps(const std::vector<Color>& colors) {
  std::vector<dvec3> steps(most_palette_colors, dvec3(0));
  for (std::size_t i = 0; i < colors.size(); ++i) {
    steps.at(i) = i == 0 ? colors[i] : colors[i] - colors[i - 1];
  }
  return steps;
}

inline void check_palette(const std::vector<Color>& colors, Complaints& complaints) {
  if (colors.size() <= most_palette_colors) return;
  complaints.push_back(
      {"colors", fmt::format("there are too many. Give at most {}.", most_palette_colors)});
}

}  // namespace skybake
