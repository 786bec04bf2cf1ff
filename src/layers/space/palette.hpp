#pragma once

#include <vector>

#include "fields/field.hpp"

namespace skybake {

/// A palette as shaders/space/palette.glsl reads it: the first colour, then six steps from each
/// colour to the next, which are black past the last.
inline std::vector<dvec3> palette_steps(const std::vector<Color>& colors) {
  std::vector<dvec3> steps(7, dvec3(0));
  for (std::size_t i = 0; i < colors.size(); ++i) {
    steps.at(i) = i == 0 ? colors[i] : colors[i] - colors[i - 1];
  }
  return steps;
}

inline void check_palette(const std::vector<Color>& colors, Complaints& complaints) {
  if (colors.size() > 7) complaints.push_back({"colors", "there are too many. Give at most 7."});
}

}  // namespace skybake
