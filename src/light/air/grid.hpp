#pragma once

#include <algorithm>
#include <array>
#include <functional>
#include <span>

#include "support/math.hpp"

// Where scattered light is solved for. On a sphere it depends on height and on how far the sun
// stands from the zenith, so those are the two axes: shells and columns.
namespace skybake::air {

inline constexpr std::array<float, 22> shell_altitudes_m{
    0,    120,  300,  550,  850,  1200, 1600, 2100, 2700, 3500, 4500,
    5800, 7500, 10e3, 13e3, 17e3, 22e3, 28e3, 36e3, 47e3, 65e3, 99e3};
inline constexpr int shell_count = shell_altitudes_m.size();
/// Above these there is too little aerosol to matter.
inline constexpr int hazy_shell_count = 15;

inline constexpr std::array<float, 42> column_zenith_angles_deg{
    0,  4,  8,  12, 16, 20, 24,    28,   32,  36,  40,   44,    48,    52,
    56, 60, 64, 68, 72, 76, 79,    82,   84,  86,  87.5, 88.75, 90,    91,
    92, 93, 94, 95, 96, 97, 98.25, 99.5, 101, 103, 105,  107.5, 110.5, 114};
inline constexpr int column_count = column_zenith_angles_deg.size();
inline const std::array<float, column_count> column_mus = [] {
  std::array<float, column_count> mus{};
  for (int i = 0; i < column_count; ++i)
    mus[i] = std::cos(glm::radians(column_zenith_angles_deg[i]));
  return mus;
}();
/// From here on, light changes so fast along the ground that columns must be solved together.
inline constexpr int first_twilight_column = 20;

/// A place between the entries `below` and `below + 1` of a table.
struct Bracket {
  int below = 0;
  float share = 0;
};

/// `entries` are sorted by `order`. Places beyond them are held at the ends.
template <class Order = std::less<>>
Bracket bracket_in(std::span<const float> entries, float place, Order order = {}) {
  const int after =
      std::upper_bound(entries.begin() + 1, entries.end() - 1, place, order) - entries.begin();
  const float share = (place - entries[after - 1]) / (entries[after] - entries[after - 1]);
  return {after - 1, std::clamp(share, 0.0F, 1.0F)};
}

inline Bracket column_bracket(float light_mu) {
  return bracket_in(column_mus, light_mu, std::greater());
}

/// `share` runs from 0 at the first of `count` evenly spaced entries to 1 at the last.
inline Bracket bracket_among(int count, float share) {
  const float place = std::clamp(share, 0.0F, 1.0F) * float(count - 1);
  const int below = std::min(int(place), count - 2);
  return {below, place - float(below)};
}

/// Weights for two neighbouring columns whose light has the levels `from` and `to`. Twilight fades
/// exponentially, and a linear blend would fade in steps.
inline glm::vec2 exponential_blend(float from, float to, float share) {
  const float ratio = std::max(to, 1e-20F) / std::max(from, 1e-20F);
  const float level = std::pow(ratio, share);
  return {(1 - share) * level, share * level / ratio};
}

}  // namespace skybake::air
