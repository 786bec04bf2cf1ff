#pragma once

#include <vector>

#include "layers/cloud/deck.hpp"

namespace skybake {

/// A square map that repeats, of how much cloud wants to form and how high, in deviations.
class Weather {
 public:
  /// `values` are pairs, and may have any mean and spread.
  Weather(std::vector<float> values, int side);

  dvec2 at(const dvec2& uv) const;

 private:
  std::vector<float> values_;
  int side_;
};

struct BubbleDistances {
  /// For each of the kind's voxels, metres inside the bubbles' union, down to a limit outside it.
  std::vector<float> near_m;
  /// In coarser voxels: what may safely be added to that, far from any bubble.
  std::vector<float> beyond_m;
  ivec3 coarse_voxels;
};

/// Fills the weather's heaps with rising bubbles, just so many that they cover the deck's share of
/// the ground. A true distance to them
/// lets a ray leap through clear air, and lets detail bulge without breaking loose.
BubbleDistances bubble_distances(const Deck& deck, const Weather& weather);

}  // namespace skybake
