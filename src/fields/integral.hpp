#pragma once

#include <optional>
#include <vector>

#include "fields/track.hpp"

namespace skybake {

/// Integrates a rate from time 0, both plainly and along a bearing. Either track may hold one key.
class RateIntegral {
 public:
  RateIntegral(Track rate, Track bearing_deg, std::optional<double> loop_s);

  Rate at(double time_s) const;

 private:
  // Each dvec3 holds the plain integral, and the travel in x and z.
  dvec3 from_first_knot(double time_s) const;
  dvec3 between(double from_s, double to_s) const;

  Track rate_;
  Track bearing_deg_;
  Numbers knots_s_;  ///< Between two of them the integrand is smooth and turns little.
  std::vector<dvec3> sums_;
  dvec3 at_zero_{0};
  dvec3 per_loop_{0};
};

}  // namespace skybake
