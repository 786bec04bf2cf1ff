#pragma once

#include "golden/difference.hpp"
#include "support/math.hpp"

namespace skybake {

/// Noise that has no mean gains one, of up to half a code, where it is clipped at black or white,
/// and where only one picture is dithered and the other is rounded to a flat colour. This is how
/// much of each channel's summed difference lies in such places, for integer pictures.
dvec4 sum_due_to_rounding(const Difference& difference);

}  // namespace skybake
