#pragma once

#include <cstdint>

namespace skybake {

/// SplitMix64 (Steele, Lea and Flood, 2014). Unlike the standard distributions, it gives the same
/// numbers with every compiler.
class Random {
 public:
  explicit Random(std::uint64_t seed) : state_(seed) {}

  std::uint32_t next_bits() {
    std::uint64_t mixed = state_ += 0x9e3779b97f4a7c15;
    mixed = (mixed ^ mixed >> 30) * 0xbf58476d1ce4e5b9;
    mixed = (mixed ^ mixed >> 27) * 0x94d049bb133111eb;
    return std::uint32_t((mixed ^ mixed >> 31) >> 32);
  }

  /// From `low` up to `high`.
  double uniform(double low = 0, double high = 1) {
    return low + (high - low) * (next_bits() / 4294967296.0);
  }

 private:
  std::uint64_t state_;
};

}  // namespace skybake
