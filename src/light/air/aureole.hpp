#pragma once

#include "light/air/grid.hpp"
#include "light/air/medium.hpp"

namespace skybake::air {

/// The aerosol's phase function as a camera sees it around one light. Carrying the forward peak
/// with the beam makes the aureole too sharp, since light that met the peak twice is spread twice.
/// Small-angle theory gives the difference, as in Nakajima and Tanaka's IMS method (1988).
class Aureole {
 public:
  Aureole(const Medium& medium, double altitude_m, double light_mu);

  Float4 phase(float cosine) const {
    const Bracket at = bracket_among(size, std::sqrt(std::max(0.5F - 0.5F * cosine, 0.0F)));
    return phases_[at.below] + (phases_[at.below + 1] - phases_[at.below]) * at.share;
  }

 private:
  static constexpr int size = 512;
  std::array<Float4, size> phases_{};  ///< By the sine of half the angle.
};

}  // namespace skybake::air
