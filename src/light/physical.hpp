#pragma once

#include <optional>

#include "gl/cache.hpp"
#include "light/air/composition.hpp"
#include "light/lighting.hpp"

namespace skybake {

struct PhysicalSky {
  air::Composition composition;
  double ground_haze = 0;
  double airglow = 0;
  double camera_altitude_m = 0;
  dmat3 to_local{1};
  std::optional<double> exposure_ev100;  ///< None is automatic.
};

/// Light through real air, for shaders/light/physical.glsl. Sets the exposure too.
void supply_physical_light(const PhysicalSky& sky, gl::Cache& cache, Lighting& lighting);

}  // namespace skybake
