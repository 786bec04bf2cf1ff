#pragma once

#include <cstdint>
#include <vector>

#include "golden/cores.hpp"
#include "golden/difference.hpp"
#include "support/math.hpp"

namespace skybake {

inline constexpr int patch_side_px = 16;

/// The furthest from zero of some values, in codes.
struct Extreme {
  double value = 0;
  double uncapped = 0;  ///< What `value` would be if outliers counted in full.
  int channel = 0;
  ivec2 at{0};

  void consider(const Extreme& other) {
    if (std::abs(other.value) > std::abs(value)) *this = other;
  }
};

/// What one pass over a difference gathers. Sums and means count each sample up to the cap.
struct Tally {
  dvec4 sum{0};
  dvec4 uncapped_sum{0};
  Extreme patch;  ///< Signed mean; `at` is the patch's centre.
  Extreme noise;  ///< Unsigned mean, likewise.
  Extreme peak;
  std::size_t outlier_count = 0;
  std::vector<std::uint8_t> is_outlier;  ///< For each pixel: whether a channel is past the cap.
};

Tally tally_of(const Difference& difference, float cap_codes, Cores cores);

}  // namespace skybake
