#pragma once

#include "light/air/grid.hpp"
#include "light/air/medium.hpp"

namespace skybake::air {

/// Scattered light at every shell, for one height of the sun.
struct Column {
  std::array<Moments, shell_count> shells;
  Spectrum ground_irradiance;

  void add(const Column& other, float factor);
};

/// The degrees that scatter at a shell.
constexpr int degrees_at(int shell) { return shell < hazy_shell_count ? degrees : rayleigh_degrees; }

/// Multiple scattering in flat layers, by discrete ordinates: cheap enough to run to any order.
class Slab {
 public:
  explicit Slab(const Medium& medium);

  /// `arriving`, plus all that it becomes by further scattering and by the ground's bounce.
  Column all_orders(const Column& arriving) const;

  /// The light that molecules send on, in one scattering, from a column's light.
  Column scattered_by_molecules(const Column& light) const;

 private:
  static constexpr int streams = degrees / 2 + 1;  ///< In each hemisphere.
  using Shares = std::array<std::array<Spectrum, degrees>, shell_count>;

  /// Along one stream through one layer, with a source that is linear in optical depth.
  struct Crossing {
    Spectrum kept;
    Spectrum from_near;
    Spectrum from_far;
  };

  /// Sets one azimuthal order of `result`, which may be `light`, to what one scattering makes.
  void scatter(const Column& light, const Shares& shares, float albedo, int order,
               Column& result) const;

  std::vector<QuadraturePoint> directions_;
  std::array<Legendre, streams> legendre_{};
  std::array<std::array<Crossing, streams>, shell_count - 1> crossings_;
  Shares molecule_shares_;  ///< Of the extinction, that scatters in each degree.
  Shares all_shares_;
  float ground_albedo_;
};

}  // namespace skybake::air
