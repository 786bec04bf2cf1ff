#include "light/air/solver.hpp"

#include <utility>

#include "support/parallel.hpp"

namespace skybake::air {
namespace {

constexpr int steps_per_leg = 12;
constexpr int twilight_count = column_count - first_twilight_column;
constexpr int twilight_corrections = 2;

// cos(m azimuth), by order m, for evenly spread azimuths between a light and its opposite.
template <int count>
const auto cosines = [] {
  std::array<std::array<float, count>, count> table{};
  for (int order = 0; order < count; ++order) {
    for (int i = 0; i < count; ++i) table[order][i] = std::cos(order * pi * (i + 0.5) / count);
  }
  return table;
}();

// What twilight's scattered light sends on when it scatters again, per unit of opacity. So near the
// terminator a path keeps its azimuth from the sun, so each azimuth is a table of its own.
class TwilightSource {
 public:
  static constexpr int azimuths = 6;
  using Field = std::array<std::array<Spectrum, azimuths>, twilight_count>;

  TwilightSource(const Slab& slab, const std::vector<Column>& columns)
      : fields_(std::size_t(shell_count) * elevations), blends_(std::size_t(shell_count) * cells) {
    parallel_for(shell_count, [&](std::size_t shell) {
      for (int elevation = 0; elevation < elevations; ++elevation) {
        const Legendre legendre = legendre_at(2.0 * elevation / (elevations - 1) - 1);
        for (int column = 0; column < twilight_count; ++column) {
          for (int order = 0; order < std::min(azimuths, degrees_at(shell)); ++order) {
            const Spectrum term =
                slab.source(columns[column], shell, order, legendre) * (order > 0 ? 2 : 1);
            auto& ring = fields_[shell * elevations + elevation][column];
            for (int i = 0; i < azimuths; ++i) ring[i] += term * cosines<azimuths>[order][i];
          }
        }
      }
      for (int cell = 0; cell < cells; ++cell) {
        const Bracket at =
            bracket_in(std::span(column_zenith_angles_deg).subspan(first_twilight_column),
                       glm::degrees(std::acos(highest_mu_ - (cell + 0.5F) / cells_per_mu_)));
        const auto level = [&](int column) { return columns[column].shells[shell][0].sum(); };
        blends_[shell * cells + cell] = {
            at.below, exponential_blend(level(at.below), level(at.below + 1), at.share)};
      }
    });
  }

  /// The radiance along a path, from every column and toward every azimuth.
  Field along(const Path& path) const {
    std::array<std::array<Bearing, azimuths>, twilight_count> bearings;
    for (int column = 0; column < twilight_count; ++column) {
      for (int i = 0; i < azimuths; ++i) {
        bearings[column][i] =
            Bearing(path, column_mus[first_twilight_column + column], cosines<azimuths>[1][i]);
      }
    }
    Field sum;
    Field sent;
    Spectrum before = Spectrum::flat(1);
    for (const Step& step : path.steps) {
      const Spectrum opacity = std::exchange(before, step.transmittance) - step.transmittance;
      const Bracket elevation = bracket_among(elevations, (step.mu + 1) / 2);
      const Field* low = &fields_[step.shell.below * elevations + elevation.below];
      const Field* high = low + elevations;
      for (int column = 0; column < twilight_count; ++column) {
        for (int i = 0; i < azimuths; ++i) {
          sent[column][i] =
              opacity * mix(mix(low[0][column][i], low[1][column][i], elevation.share),
                            mix(high[0][column][i], high[1][column][i], elevation.share),
                            step.shell.share);
        }
      }
      const Blend* blends = &blends_[std::size_t(step.shell.below) * cells];
      for (int column = 0; column < twilight_count; ++column) {
        for (int i = 0; i < azimuths; ++i) {
          const int cell = (highest_mu_ - bearings[column][i].light_mu(step)) * cells_per_mu_;
          const auto& [below, weights] = blends[std::clamp(cell, 0, cells - 1)];
          sum[column][i] += sent[below][i] * weights[0] + sent[below + 1][i] * weights[1];
        }
      }
    }
    return sum;
  }

 private:
  struct Blend {
    int below;
    glm::vec2 weights;
  };
  static constexpr int elevations = 25;
  static constexpr int cells = 1024;
  float highest_mu_ = column_mus[first_twilight_column];
  float cells_per_mu_ = cells / (highest_mu_ - column_mus.back());
  std::vector<Field> fields_;  ///< By shell and elevation.
  std::vector<Blend> blends_;  ///< Of two columns, by shell and by fine cells of the sun's mu.
};

}  // namespace

Solver::Solver(const Composition& composition)
    : medium_(composition), beams_(medium_), slab_(medium_) {
  parallel_for(shell_count, [&](std::size_t shell) {
    const double altitude_m = shell_altitudes_m[shell];
    const auto add = [&](int count, double from_mu, double to_mu, bool hits_ground) {
      for (const auto& [mu, weight] : gauss_legendre(count, from_mu, to_mu)) {
        directions_[shell].push_back(
            {trace_path(medium_, altitude_m, mu, hits_ground, steps_per_leg), float(weight),
             legendre_at(mu)});
      }
    };
    // Just above the horizon lies the bright, thin limb.
    const double horizon = horizon_mu(altitude_m);
    const double limb_top = horizon + 0.16;
    const bool is_hazy = shell < hazy_shell_count;
    add(is_hazy ? 7 : 5, -1, horizon, true);
    add(is_hazy ? 6 : 9, horizon, limb_top, false);
    add(is_hazy ? 7 : 5, limb_top, 1, false);
  });
}

template <std::size_t azimuths>
void Solver::project(const Direction& direction, const std::array<Spectrum, azimuths>& ring,
                     int shell, Column& column) {
  for (int order = 0; order < std::min<int>(azimuths, degrees_at(shell)); ++order) {
    Spectrum mean;
    for (std::size_t i = 0; i < azimuths; ++i) mean += ring[i] * cosines<azimuths>[order][i];
    mean = mean * (direction.weight / (2 * azimuths));
    for (int degree = order; degree < degrees_at(shell); ++degree) {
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
  Column column;
  for (int shell = 0; shell < shell_count; ++shell) {
    for (const Direction& direction : directions_[shell]) {
      std::array<Spectrum, degrees> ring;
      for (int i = 0; i < degrees; ++i) {
        ring[i] = first_order_along(direction.path,
                                    {direction.path, column_mus[index], cosines<degrees>[1][i]});
      }
      project(direction, ring, shell, column);
    }
  }
  return column;
}

Column Solver::day_column(int index) const { return slab_.all_orders(first_order(index)); }

std::vector<Column> Solver::twilight_columns() const {
  std::vector<Column> first(twilight_count);
  std::vector<Column> columns(twilight_count);
  parallel_for(twilight_count, [&](std::size_t i) {
    first[i] = first_order(first_twilight_column + i);
    columns[i] = slab_.all_orders(first[i]);
  });
  for (int round = 0; round < twilight_corrections; ++round) {
    const TwilightSource source(slab_, columns);
    std::vector<Column> arriving = first;
    parallel_for(shell_count, [&](std::size_t shell) {
      for (const Direction& direction : directions_[shell]) {
        const TwilightSource::Field field = source.along(direction.path);
        for (int i = 0; i < twilight_count; ++i) project(direction, field[i], shell, arriving[i]);
      }
    });
    parallel_for(twilight_count, [&](std::size_t i) {
      arriving[i].subtract(slab_.scattered_in_air(columns[i], TwilightSource::azimuths));
      columns[i] = slab_.all_orders(arriving[i]);
    });
  }
  return columns;
}

}  // namespace skybake::air
