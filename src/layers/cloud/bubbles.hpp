#pragma once

#include <vector>

#include "layers/cloud/deck.hpp"

namespace skybake {

/// A square map that repeats, of how much cloud wants to form, in deviations.
class Weather {
 public:
  /// `values` may have any mean and spread.
  Weather(std::vector<float> values, int side);

  double at(const dvec2& uv) const;

 private:
  std::vector<float> values_;
  int side_;
};

/// Fills the weather's heaps with rising bubbles, just so many that they cover the deck's share of
/// the ground. Gives the metres inside their union for each voxel. Being a true distance, that
/// lets a ray leap through clear air, and lets detail bulge without breaking loose.
std::vector<float> bubble_distances(const Deck& deck, const Weather& weather);

}  // namespace skybake
