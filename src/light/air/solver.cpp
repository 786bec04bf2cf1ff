#include "light/air/solver.hpp"

#include "support/parallel.hpp"

namespace skybake::air {
namespace {

constexpr int steps_per_leg = 12;
constexpr int twilight_count = column_count - first_twilight_column;
constexpr int twilight_corrections = 2;

float mu_of_column(int column) { return std::cos(glm::radians(column_zenith_angles_deg[column])); }

// What molecules scatter in twilight, resampled so finely by the sun's height that a look-up needs
// no blending between columns.
class MoleculeLight {
 public:
  explicit MoleculeLight(const std::vector<Column>& columns) {
    for (int shell = 0; shell < shell_count; ++shell) {
      for (int cell = 0; cell < cells; ++cell) {
        const float mu = highest_mu_ - (cell + 0.5F) / cells_per_mu_;
        const Bracket at =
            bracket_in(std::span(column_zenith_angles_deg).subspan(first_twilight_column),
                       glm::degrees(std::acos(mu)));
        const Moments& from = columns[at.below].shells[shell];
        const Moments& to = columns[at.below + 1].shells[shell];
        const glm::vec2 weights = exponential_blend(from[0].sum(), to[0].sum(), at.share);
        const auto blended = [&](int degree, int order) {
          const int index = harmonic_index(degree, order);
          return from[index] * weights[0] + to[index] * weights[1];
        };
        terms_.push_back({blended(0, 0), blended(2, 0) * 0.5F, blended(2, 1) * std::sqrt(1.5F),
                          blended(2, 2) * std::sqrt(0.375F)});
      }
    }
  }

  // So near the terminator, a path keeps its azimuth from the sun.
  Spectrum along(const Path& path, const Bearing& bearing, float cos_azimuth) const {
    Spectrum sum;
    for (const Step& step : path.steps) {
      const int cell =
          std::clamp(int((highest_mu_ - bearing.light_mu(step)) * cells_per_mu_), 0, cells - 1);
      const float sine_squared = 1 - step.mu * step.mu;
      const float zonal = 1 - 1.5F * sine_squared;
      const float tilted = step.mu * std::sqrt(sine_squared) * cos_azimuth;
      const float sectoral = sine_squared * (2 * cos_azimuth * cos_azimuth - 1);
      const auto source = [&](int shell) {
        const Terms& terms = terms_[shell * cells + cell];
        return terms[0] + terms[1] * zonal + terms[2] * tilted + terms[3] * sectoral;
      };
      sum += step.rayleigh *
             mix(source(step.shell.below), source(step.shell.below + 1), step.shell.share);
    }
    return sum;
  }

 private:
  using Terms = std::array<Spectrum, 4>;
  static constexpr int cells = 256;
  float highest_mu_ = mu_of_column(first_twilight_column);
  float cells_per_mu_ = cells / (highest_mu_ - mu_of_column(column_count - 1));
  std::vector<Terms> terms_;
};

}  // namespace

Solver::Solver(const Composition& composition)
    : medium_(composition), beams_(medium_), slab_(medium_) {
  parallel_for(shell_count, [&](std::size_t shell) {
    const double altitude_m = shell_altitudes_m[shell];
    const auto add = [&](int count, double from_mu, double to_mu, bool hits_ground) {
      for (const auto& [mu, weight] : gauss_legendre(count, from_mu, to_mu)) {
        directions_[shell].push_back({trace_path(medium_, altitude_m, mu, hits_ground, steps_per_leg),
                                      float(weight), legendre_at(mu)});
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

template <int azimuths>
Column Solver::gather(int column, auto radiance_along) const {
  static const auto cosines = [] {
    std::array<std::array<float, azimuths>, azimuths> table{};
    for (int order = 0; order < azimuths; ++order) {
      for (int i = 0; i < azimuths; ++i) table[order][i] = std::cos(order * pi * (i + 0.5) / azimuths);
    }
    return table;
  }();
  const float light_mu = mu_of_column(column);
  Column result;
  for (int shell = 0; shell < shell_count; ++shell) {
    for (const auto& [path, weight, legendre] : directions_[shell]) {
      std::array<Spectrum, azimuths> radiances;
      for (int i = 0; i < azimuths; ++i) {
        radiances[i] = radiance_along(path, Bearing(path, light_mu, cosines[1][i]), cosines[1][i]);
      }
      for (int order = 0; order < std::min(azimuths, degrees_at(shell)); ++order) {
        Spectrum mean;
        for (int i = 0; i < azimuths; ++i) mean += radiances[i] * cosines[order][i];
        mean = mean * (weight / (2 * azimuths));
        for (int degree = order; degree < degrees_at(shell); ++degree) {
          const int index = harmonic_index(degree, order);
          result.shells[shell][index] += mean * legendre[index];
        }
        if (shell == 0 && order == 0 && path.mu > 0) {
          result.ground_irradiance += mean * float(4 * pi * path.mu);
        }
      }
    }
  }
  return result;
}

Column Solver::first_order(int column) const {
  return gather<degrees>(column, [&](const Path& path, const Bearing& bearing, float /*azimuth*/) {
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
  });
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
    const MoleculeLight light(columns);
    parallel_for(twilight_count, [&](std::size_t i) {
      Column arriving = gather<6>(first_twilight_column + i,
                                  [&](const Path& path, const Bearing& bearing, float cos_azimuth) {
                                    return light.along(path, bearing, cos_azimuth);
                                  });
      arriving.add(slab_.scattered_by_molecules(columns[i]), -1);
      arriving.add(first[i], 1);
      columns[i] = slab_.all_orders(arriving);
    });
  }
  return columns;
}

}  // namespace skybake::air
