#pragma once

#include "layers/scene.hpp"

// Motion that ends a loop where it began.
namespace skybake {

/// The angle, from 0 up to 2 pi, of a cycle at about this frequency. In a loop the frequency moves
/// to the nearest that fits a whole number of times, and at least once.
inline double cycle_angle(const Scene& scene, double frequency_hz) {
  if (scene.loop_s) {
    frequency_hz = std::fmax(std::round(frequency_hz * *scene.loop_s), 1) / *scene.loop_s;
  }
  return 2 * pi * glm::fract(frequency_hz * scene.time_s);
}

/// A point that leaves the origin at this speed, and circles back to it once a loop, or once an
/// hour. Noise read there changes at the same pace however short the loop is.
inline dvec2 circling_point(const Scene& scene, double speed_per_s) {
  const double period_s = scene.loop_s.value_or(3600);
  const double angle = cycle_angle(scene, 1 / period_s);
  return speed_per_s * period_s / (2 * pi) * dvec2(std::sin(angle), 1 - std::cos(angle));
}

}  // namespace skybake
