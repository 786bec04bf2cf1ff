#pragma once

#include "golden/tally.hpp"

namespace skybake {

/// Drivers move a sharp edge by part of a pixel, which can change that pixel by the edge's whole
/// height. This is the peak of the samples past `least_codes`, each counted only as far as it lies
/// outside the range of the 3 x 3 pixels round it in the other picture. A lost star counts in full.
Extreme peak_beyond_edges(const Difference& difference, double least_codes);

}  // namespace skybake
