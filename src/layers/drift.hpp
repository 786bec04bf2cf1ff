#pragma once

#include <vector>

#include "fields/field.hpp"
#include "layers/scene.hpp"

namespace skybake {

/// One copy of a moving noise field. Reduce its offsets by the field's period before a shader sees
/// them.
struct DriftCopy {
  dvec2 travel_m;  ///< World x and z.
  double age_s;    ///< Time, scaled by `evolution`.
  double weight;   ///< The squares sum to 1, so a blend of zero-mean noise keeps its contrast.
  int index;       ///< Each copy must show other noise.
};

/// The wind and the change of shape that cloud layers share.
struct Drift {
  Rate wind_mps{12};
  double wind_toward_deg = 90;
  Rate evolution{1};

  /// Appends `wind_mps`, `wind_toward_deg` and `evolution`.
  FieldTable with_fields(FieldTable table);

  /// One copy; or, in a loop, two that both move with the wind and take turns to jump back unseen.
  /// Shapes that never change are not blended: check_loop() has them travel whole tiles.
  std::vector<DriftCopy> copies(const Scene& scene) const;

  /// Complains if frozen shapes that repeat every `tile_m` do not end a loop where they began.
  void check_loop(const Scene& scene, double tile_m, Complaints& complaints) const;
};

}  // namespace skybake
