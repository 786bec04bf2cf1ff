#pragma once

#include <span>
#include <vector>

#include "fields/numbers.hpp"

namespace skybake {

enum class Ease {
  linear,
  smooth,  ///< A spline that starts and ends at rest.
  step,
  spline,  ///< Passes through the keys with no kink and no overshoot. Linear for two keys.
};

/// Rows of numbers at rising times. Before the first key and after the last, the value holds.
struct Track {
  Numbers times_s;
  std::vector<Numbers> values;
  Ease ease = Ease::linear;
  bool is_on_sphere = false;  ///< The rows are unit vectors, which move along great circles.
  bool is_periodic = false;   ///< A spline leaves the first key as it reaches the last.

  Numbers at(double time_s) const;
};

}  // namespace skybake
