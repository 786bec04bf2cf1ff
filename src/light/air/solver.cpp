#include "light/air/solver.hpp"

#include "light/air/twilight.hpp"
#include "support/parallel.hpp"

namespace skybake::air {
namespace {

constexpr int twilight_corrections = 2;

}  // namespace

Solver::Solver(const Composition& composition)
    : medium_(composition),
      beams_(medium_),
      slab_(medium_),
      cosines_(azimuth_cosines(medium_.degrees)) {
  parallel_for(shell_count, [&](std::size_t shell) {
    const double altitude_m = shell_altitudes_m[shell];
    const bool is_hazy = shell < hazy_shell_count;
    const int degrees = medium_.degrees_at(shell);
    const int steps_per_leg =
        std::max(12, is_hazy ? int(9 + 20 * std::sqrt(composition.aerosol_optical_depth)) : 0);
    const auto add = [&](int count, double from_mu, double to_mu, bool hits_ground) {
      for (const auto& [mu, weight] : gauss_legendre(count, from_mu, to_mu)) {
        directions_[shell].push_back(
            {trace_path(medium_, altitude_m, mu, hits_ground, steps_per_leg), float(weight),
             legendre_at(mu, degrees)});
      }
    };
    // Just above the horizon lies the bright limb, which is the thinner the higher one is.
    const double horizon = horizon_mu(altitude_m);
    const double limb_top = horizon + 0.16;
    const int broad_count = std::max(degrees / 2 + 1, 5);
    add(broad_count, -1, horizon, true);
    add(is_hazy ? 6 : 9, horizon, limb_top, false);
    add(broad_count, limb_top, 1, false);
  });
}

void Solver::project(const Direction& direction, std::span<const Spectrum> ring,
                     const Cosines& cosines, int shell, Column& column) const {
  const int degrees = medium_.degrees_at(shell);
  for (int order = 0; order < std::min<int>(ring.size(), degrees); ++order) {
    Spectrum mean;
    for (std::size_t i = 0; i < ring.size(); ++i) mean += ring[i] * cosines[order][i];
    mean = mean * (direction.weight / float(2 * ring.size()));
    for (int degree = order; degree < degrees; ++degree) {
      const int index = harmonic_index(degree, order);
      column.shells[shell][index] += mean * direction.legendre[index];
    }
    if (shell == 0 && order == 0 && direction.path.mu > 0) {
      column.ground_irradiance += mean * float(4 * pi * direction.path.mu);
    }
  }
}

Spectrum Solver::first_order_along(const Path& path, const Bearing& bearing) const {
  Spectrum rayleigh;
  Spectrum aerosol;
  for (const Step& step : path.steps) {
    if (bearing.clearance_m(step) < 0) continue;
    const Spectrum beam = beam_at(step, bearing);
    rayleigh += beam * step.rayleigh;
    aerosol += beam * step.aerosol;
  }
  return rayleigh * Medium::rayleigh_phase(bearing.cosine) +
         aerosol * medium_.aerosol_phase_without_peak(bearing.cosine) +
         (path.hits_ground ? ground_seen(path, bearing, {}) : Spectrum{});
}

Column Solver::first_order(int index) const {
  Column column(medium_);
  std::vector<Spectrum> ring(cosines_.size());
  for (int shell = 0; shell < shell_count; ++shell) {
    for (const Direction& direction : directions_[shell]) {
      for (std::size_t i = 0; i < ring.size(); ++i) {
        ring[i] =
            first_order_along(direction.path, {direction.path, column_mus[index], cosines_[1][i]});
      }
      project(direction, ring, cosines_, shell, column);
    }
  }
  return column;
}

Column Solver::day_column(int index) const { return slab_.all_orders(first_order(index)); }

std::vector<Column> Solver::twilight_columns() const {
  std::vector<Column> first(twilight_count, Column(medium_));
  std::vector<Column> columns = first;
  parallel_for(twilight_count, [&](std::size_t i) {
    first[i] = first_order(first_twilight_column + i);
    columns[i] = slab_.all_orders(first[i]);
  });
  for (int round = 0; round < twilight_corrections; ++round) {
    const TwilightSource source(medium_, slab_, columns);
    std::vector<Column> arriving = first;
    parallel_for(shell_count, [&](std::size_t shell) {
      for (const Direction& direction : directions_[shell]) {
        const TwilightSource::Field field = source.along(direction.path);
        for (int i = 0; i < twilight_count; ++i)
          project(direction, field[i], source.cosines(), shell, arriving[i]);
      }
    });
    parallel_for(twilight_count, [&](std::size_t i) {
      slab_.subtract_scattered(columns[i], TwilightSource::azimuths, arriving[i]);
      columns[i] = slab_.all_orders(arriving[i]);
    });
  }
  return columns;
}

}  // namespace skybake::air
