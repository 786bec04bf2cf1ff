#pragma once

#include <vector>

#include "light/air/grid.hpp"
#include "light/air/medium.hpp"

namespace skybake::air {

/// The air between a point and space, for beams that clear the planet. Rows go by the point's
/// distance to the horizon. Columns go by clearance: that distance plus the point's place on the
/// beam's line, which is 0 for a beam that grazes the ground. shaders/light/physical.glsl reads the
/// same layout.
class BeamTable {
 public:
  static constexpr int rows = 48;
  static constexpr int columns = 96;
  static constexpr float clearance_scale_m = 400e3;

  explicit BeamTable(const Medium& medium);

  static Bracket row_at(double horizon_m) {
    return bracket_among(rows, horizon_m / horizon_distance_m(top_of_air_m));
  }

  /// Without the aerosol's forward peak, as scattering needs it. `clearance_m` is not negative.
  Spectrum transmittance(const Bracket& row, float clearance_m) const {
    const float place = (columns - 1) * clearance_m / (clearance_m + clearance_scale_m);
    const int column = int(place);
    const float share = place - float(column);
    const Spectrum* below = &transmittances_[row.below * columns + column];
    const Spectrum* above = below + columns;
    return mix(mix(below[0], below[1], share), mix(above[0], above[1], share), row.share);
  }

  /// What is truly left of each channel, row after row.
  const std::vector<glm::vec3>& filters() const { return filters_; }

 private:
  std::vector<Spectrum> transmittances_;
  std::vector<glm::vec3> filters_;
};

/// What is left of a disc's light at a height, as the disc sinks behind the planet.
Color disc_filter(const Medium& medium, double altitude_m, double mu);

}  // namespace skybake::air
