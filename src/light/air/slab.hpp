#pragma once

#include "light/air/medium.hpp"

namespace skybake::air {

/// Scattered light at every shell, for one height of the sun.
struct Column {
  explicit Column(const Medium& medium);

  std::array<Moments, shell_count> shells;
  Spectrum ground_irradiance;
};

/// Multiple scattering in flat layers, by discrete ordinates: cheap enough to run to any order.
class Slab {
 public:
  explicit Slab(const Medium& medium);

  /// `arriving`, plus all that it becomes by further scattering and by the ground's bounce.
  Column all_orders(const Column& arriving) const;

  /// Takes from `sum` the first `orders` in azimuth of what the air makes of `light` in one
  /// scattering.
  void subtract_scattered(const Column& light, int orders, Column& sum) const;

  /// One azimuthal order of what a shell sends on in a direction, per unit of opacity.
  Spectrum source(const Column& light, int shell, int order, const Legendre& direction) const;

 private:
  /// Along one stream through one layer, with a source that is linear in optical depth.
  struct Crossing {
    Spectrum kept;
    Spectrum from_near;
    Spectrum from_far;
  };
  /// A pair of directions, one looking up and its mirror image looking down.
  struct Stream {
    float mu;
    float weight;
    Legendre legendre;
    std::array<Crossing, shell_count - 1> crossings;
  };

  /// Replaces one azimuthal order of `light` with what one scattering makes of it.
  void scatter(Column& light, const Spectrum& albedo, int order) const;
  void add_order(const Column& part, int order, const Spectrum& factor, Column& sum) const;

  Medium medium_;
  std::vector<Stream> streams_;
  /// The share of the extinction that scatters in each degree.
  std::array<std::array<Spectrum, most_degrees>, shell_count> shares_;
};

}  // namespace skybake::air
