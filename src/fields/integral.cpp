#include "fields/integral.hpp"

#include <algorithm>
#include <array>

namespace skybake {
namespace {

constexpr double turn_per_knot_deg = 10;
constexpr double max_knots = 2e5;

}  // namespace

RateIntegral::RateIntegral(Track rate, Track bearing_deg, std::optional<double> loop_s)
    : rate_(std::move(rate)), bearing_deg_(std::move(bearing_deg)), knots_s_(rate_.times_s) {
  const Numbers& turns_s = bearing_deg_.times_s;
  for (std::size_t key = 0; key + 1 < turns_s.size(); ++key) {
    const double turn_deg = std::abs(bearing_deg_.values[key + 1][0] - bearing_deg_.values[key][0]);
    const int parts =
        1 + int(std::min(turn_deg / turn_per_knot_deg, max_knots / double(turns_s.size())));
    for (int part = 0; part < parts; ++part) {
      knots_s_.push_back(std::lerp(turns_s[key], turns_s[key + 1], double(part) / parts));
    }
  }
  knots_s_.push_back(turns_s.back());
  std::ranges::sort(knots_s_);
  sums_.emplace_back(0);
  for (std::size_t knot = 1; knot < knots_s_.size(); ++knot) {
    sums_.push_back(sums_.back() + between(knots_s_[knot - 1], knots_s_[knot]));
  }
  at_zero_ = from_first_knot(0);
  if (loop_s) per_loop_ = from_first_knot(*loop_s) - at_zero_;
}

Rate RateIntegral::at(double time_s) const {
  const dvec3 sum = from_first_knot(time_s) - at_zero_;
  return {rate_.at(time_s)[0], sum.x, per_loop_.x, {sum.y, sum.z}, {per_loop_.y, per_loop_.z}};
}

dvec3 RateIntegral::from_first_knot(double time_s) const {
  const auto passed = std::ranges::upper_bound(knots_s_, time_s) - knots_s_.begin();
  const std::size_t knot = passed == 0 ? 0 : passed - 1;
  return sums_[knot] + between(knots_s_[knot], time_s);
}

// Three-point Gauss-Legendre, which is exact for the cubics of a track.
dvec3 RateIntegral::between(double from_s, double to_s) const {
  const auto sample = [&](double share) {
    const double time_s = std::lerp(from_s, to_s, share);
    const dvec3 heading = direction_at(bearing_deg_.at(time_s)[0], 0);
    return rate_.at(time_s)[0] * dvec3(1, heading.x, heading.z);
  };
  const double offset = std::sqrt(0.15);
  const dvec3 middle = sample(0.5);
  const dvec3 curvature = sample(0.5 - offset) + sample(0.5 + offset) - 2.0 * middle;
  return (middle + curvature * (5.0 / 18)) * (to_s - from_s);
}

}  // namespace skybake
