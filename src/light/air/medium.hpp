#pragma once

#include <algorithm>

#include "light/air/composition.hpp"
#include "light/air/grid.hpp"
#include "light/air/harmonics.hpp"

namespace skybake::air {

inline constexpr double top_of_air_m = 100e3;

/// How much of each constituent lies along a path, where the whole air straight up holds 1.
struct Amounts {
  double molecules = 0;
  double aerosol = 0;
  double ozone = 0;
};

/// The distance to the horizon from a height.
inline double horizon_distance_m(double altitude_m) {
  return std::sqrt(std::max(altitude_m, 0.0) * (2 * planet_radius_m + altitude_m));
}

/// A straight line past the planet. Places on it are metres from its point nearest the centre.
struct Line {
  double nearest_m = 0;  ///< That point's distance from the centre.

  double radius_at(double place_m) const {
    return std::sqrt(nearest_m * nearest_m + place_m * place_m);
  }
  /// The positive place where it is at a height; 0 if it is higher everywhere.
  double place_at(double altitude_m) const {
    const double radius_m = planet_radius_m + altitude_m;
    return std::sqrt(std::max((radius_m - nearest_m) * (radius_m + nearest_m), 0.0));
  }
  /// From a place out to space, going away from the nearest point.
  Amounts amounts_beyond(double place_m) const;
};

/// Between two places on the same side of a line's nearest point, given what lies beyond each.
inline Amounts amounts_between(const Amounts& a, const Amounts& b) {
  return {std::abs(a.molecules - b.molecules), std::abs(a.aerosol - b.aerosol),
          std::abs(a.ozone - b.ozone)};
}

/// Amounts per metre at a height.
Amounts density_at(double altitude_m);

/// The optical properties of one composition.
///
/// A few harmonics cannot hold the aerosol's forward peak. So scattered light is carried as if the
/// peak did not scatter at all (Wiscombe's delta-M method, 1977), while the last scattering of a
/// direct beam toward the eye uses the exact phase function (Nakajima and Tanaka, 1988).
class Medium {
 public:
  explicit Medium(const Composition& composition);

  /// What dims the sun's disc and the stars.
  Spectrum true_depth(const Amounts& amounts) const {
    return depth(amounts) + aerosol_scattering * float(amounts.aerosol * peak_share_);
  }
  /// Without the forward peak.
  Spectrum depth(const Amounts& amounts) const {
    return rayleigh_scattering * float(amounts.molecules) +
           aerosol_extinction_ * float(amounts.aerosol) + ozone_absorption_ * float(amounts.ozone);
  }

  /// Of the mix of molecules and aerosol that scatters in `amounts`.
  double scale_height_m(const Amounts& amounts) const;

  /// Cornette and Shanks (1992), per steradian.
  float aerosol_phase(float cosine) const {
    const float base = 1 + g_ * (g_ - 2 * cosine);
    return phase_scale_ * (1 + cosine * cosine) / (base * std::sqrt(base));
  }
  float aerosol_phase_without_peak(float cosine) const;
  /// The Legendre moments of the peak that is left out; the first is its share of the scattering.
  double peak_moment(int degree) const;
  static float rayleigh_phase(float cosine) { return float(3 / (16 * pi)) * (1 + cosine * cosine); }

  /// The degrees of harmonics that scatter at a shell.
  int degrees_at(int shell) const { return shell < hazy_shell_count ? degrees : rayleigh_degrees; }

  int degrees = 10;              ///< As many as leave little in the peak.
  Spectrum rayleigh_scattering;  ///< Optical depths straight up.
  Spectrum aerosol_scattering;
  /// The phase functions' Legendre series, times 4 pi; the aerosol's is without its peak.
  static constexpr std::array<float, most_degrees> rayleigh_series{1, 0, 0.5};
  std::array<float, most_degrees> aerosol_series{};
  Spectrum ground_albedo;

 private:
  Spectrum aerosol_extinction_;
  Spectrum ozone_absorption_;
  float g_;
  float phase_scale_;
  double peak_share_ = 0;
};

}  // namespace skybake::air
