#pragma once

#include "light/air/grid.hpp"
#include "light/air/medium.hpp"

namespace skybake::air {

/// Scattered light at every shell, for one height of the sun.
struct Column {
  std::array<Moments, shell_count> shells;
  Spectrum ground_irradiance;

  void subtract(const Column& other);
};

/// The degrees that scatter at a shell.
constexpr int degrees_at(int shell) {
  return shell < hazy_shell_count ? degrees : rayleigh_degrees;
}

/// Multiple scattering in flat layers, by discrete ordinates: cheap enough to run to any order.
class Slab {
 public:
  explicit Slab(const Medium& medium);

  /// `arriving`, plus all that it becomes by further scattering and by the ground's bounce.
  Column all_orders(const Column& arriving) const;

  /// The first `orders` in azimuth of what one scattering makes of `light`, without the ground.
  Column scattered_in_air(const Column& light, int orders) const;

  /// One azimuthal order of what a shell sends on in a direction, per unit of opacity.
  Spectrum source(const Column& light, int shell, int order, const Legendre& direction) const {
    Spectrum sum;
    for (int degree = order; degree < degrees_at(shell); ++degree) {
      const int index = harmonic_index(degree, order);
      sum += light.shells[shell][index] * shares_[shell][degree] * direction[index];
    }
    return sum;
  }

 private:
  static constexpr int streams = degrees / 2 + 1;  ///< In each hemisphere.

  /// Along one stream through one layer, with a source that is linear in optical depth.
  struct Crossing {
    Spectrum kept;
    Spectrum from_near;
    Spectrum from_far;
  };

  /// Sets one azimuthal order of `result`, which may be `light`, to what one scattering makes.
  void scatter(const Column& light, const Spectrum& albedo, int order, Column& result) const;

  std::vector<QuadraturePoint> directions_;
  std::array<Legendre, streams> legendre_{};
  std::array<std::array<Crossing, streams>, shell_count - 1> crossings_;
  /// The share of the extinction that scatters in each degree.
  std::array<std::array<Spectrum, degrees>, shell_count> shares_;
  Spectrum ground_albedo_;
};

}  // namespace skybake::air
