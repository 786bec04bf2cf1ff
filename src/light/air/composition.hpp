#pragma once

#include "support/color.hpp"

namespace skybake::air {

/// What a preset may choose of the air.
struct Composition {
  double aerosol_optical_depth = 0.03;
  double angstrom_exponent = 1.3;
  double aerosol_albedo = 0.95;
  double aerosol_g = 0.76;
  double ozone_du = 300;
  double ground_albedo = 0.1;
  Color ground_tint{1};
};

}  // namespace skybake::air
