#pragma once

#include <limits>
#include <vector>

#include "support/color.hpp"

namespace skybake {

/// The linear light of each 8-bit or 16-bit sRGB code.
template <class Code>
const std::vector<float>& linear_by_code() {
  static const std::vector<float> table = [] {
    constexpr int white = std::numeric_limits<Code>::max();
    std::vector<float> values(white + 1);
    for (int code = 0; code <= white; ++code)
      values[code] = float(linear_from_srgb(double(code) / white));
    return values;
  }();
  return table;
}

}  // namespace skybake
