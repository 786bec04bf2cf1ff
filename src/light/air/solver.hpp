#pragma once

#include "light/air/beam.hpp"
#include "light/air/path.hpp"
#include "light/air/slab.hpp"

namespace skybake::air {

/// Solves one composition of air for scattered sunlight of all orders, direction included.
///
/// The first order is gathered on the true sphere. The slab then makes the later orders from it.
/// In twilight, light also travels along the ground from column to column, so there the later
/// orders are gathered on the sphere again, and the slab is corrected by the difference.
class Solver {
 public:
  explicit Solver(const Composition& composition);

  const Medium& medium() const { return medium_; }
  const BeamTable& beams() const { return beams_; }

  /// One of the columns before first_twilight_column.
  Column day_column(int index) const;
  /// All the others.
  std::vector<Column> twilight_columns() const;

  Spectrum beam_at(const Station& station, const Bearing& bearing) const {
    const float clearance_m = bearing.clearance_m(station);
    return clearance_m < 0 ? Spectrum{} : beams_.transmittance(station.beam_row, clearance_m);
  }
  /// The ground's radiance at the start of a path that hits it, under the beam and `sky` light.
  Spectrum ground_seen(const Path& path, const Bearing& bearing, const Spectrum& sky) const {
    return (beam_at(path.ground, bearing) * std::max(bearing.light_mu(path.ground), 0.0F) + sky) *
           path.steps.back().transmittance * medium_.ground_albedo * float(1 / pi);
  }

 private:
  struct Direction {
    Path path;
    float weight;
    Legendre legendre;
  };

  /// Adds the radiance of a ring of azimuths to a shell's moments.
  void project(const Direction& direction, std::span<const Spectrum> ring, const Cosines& cosines,
               int shell, Column& column) const;
  Spectrum first_order_along(const Path& path, const Bearing& bearing) const;
  Column first_order(int index) const;

  Medium medium_;
  BeamTable beams_;
  Slab slab_;
  Cosines cosines_;
  std::array<std::vector<Direction>, shell_count> directions_;
};

}  // namespace skybake::air
