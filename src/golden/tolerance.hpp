#pragma once

#include <optional>
#include <string_view>

namespace skybake {

struct Json;
class Problems;

/// The limits of a comparison, in 8-bit codes unless a name says otherwise. docs/testing.md gives
/// the differences between drivers from which the defaults were set.
struct Tolerance {
  double mean = 0.25;  ///< A channel's signed mean over the picture.
  double patch = 1;    ///< The same over each 16 x 16 patch.
  double noise = 1.5;  ///< The unsigned mean over each patch.
  double outlier = 4;  ///< A pixel further off is an outlier, and counts in the means as this.
  double outlier_percent = 0.5;
  double cluster_px = 6;  ///< Outliers that touch.
  double peak = 40;
  double seam = 1;  ///< The step across a cube's edge, beyond what the steps beside it explain.
  /// Replaces every rule but `seam` with this limit on each sample. Zero is exact.
  std::optional<double> max;
};

/// Applies a suite's `tolerance`: "exact", a number for `max`, or an object of limits.
void read_tolerance(const Json& value, Tolerance& tolerance, Problems& problems);

/// Applies one `--tolerance`: a number for `max`, or RULE=VALUE. Throws InputError.
void apply_tolerance_flag(std::string_view text, Tolerance& tolerance);

}  // namespace skybake
