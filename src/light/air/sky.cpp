#include "light/air/sky.hpp"

#include <utility>

#include "support/parallel.hpp"

namespace skybake::air {
namespace {

constexpr int sky_steps_per_leg = 32;

double half_tangent(double mu) { return mu / (1 + std::sqrt(1 - mu * mu)); }

// What a step sends along its path from one column's scattered light, as a series in azimuth.
struct Source {
  std::array<Spectrum, most_degrees> series;
  float level = 0;
};

Source source_of(const Medium& medium, const Column& column, const Step& step,
                 const Legendre& legendre) {
  const Moments& below = column.shells[step.shell.below];
  const Moments& above = column.shells[step.shell.below + 1];
  const int used = medium.degrees_at(step.shell.below);
  Source source{.level = mix(below[0], above[0], step.shell.share).sum()};
  for (int degree = 0; degree < used; ++degree) {
    const Spectrum weight = step.rayleigh * Medium::rayleigh_series[degree] +
                            step.aerosol * medium.aerosol_series[degree];
    for (int order = 0; order <= degree; ++order) {
      const int index = harmonic_index(degree, order);
      source.series[order] +=
          mix(below[index], above[index], step.shell.share) * weight * legendre[index];
    }
  }
  return source;
}

// The share of a path's whole opacity that lies before the end of each step.
std::vector<float> opacity_shares(const Path& path) {
  std::vector<float> shares;
  shares.reserve(path.steps.size());
  for (const Step& step : path.steps) shares.push_back(1 - step.transmittance.mean());
  const float whole = shares.back();
  for (float& share : shares) share = whole > 0 ? share / whole : 1;
  return shares;
}

// Marches all azimuths of one row together, since they share the path.
class RowMarch {
 public:
  RowMarch(const Solver& solver, const Path& path, const ScatteredLight& light, float light_mu,
           int azimuths)
      : solver_(solver), path_(path), light_(light), azimuths_(azimuths), sums_(azimuths) {
    for (int i = 0; i < azimuths; ++i) {
      bearings_.emplace_back(path, light_mu, std::cos(pi * i / (azimuths - 1)));
    }
  }

  std::vector<SkyGrid::Cell> march() {
    std::vector<SkyGrid::Cell> cells(azimuths_);
    const std::vector<float> shares = opacity_shares(path_);
    int slice = 0;
    float share_before = 0;
    for (std::size_t index = 0; index < path_.steps.size(); ++index) {
      const std::vector<Sums> added = light_of(path_.steps[index]);
      for (; slice < haze_slices && (slice + 1.0F) / haze_slices <= shares[index]; ++slice) {
        const float part =
            ((slice + 1.0F) / haze_slices - share_before) / (shares[index] - share_before);
        for (int i = 0; i < azimuths_; ++i) {
          cells[i].haze[slice] = {packed(rgb_of(sums_[i].smooth + added[i].smooth * part)),
                                  packed(rgb_of(sums_[i].aureole + added[i].aureole * part))};
        }
      }
      for (int i = 0; i < azimuths_; ++i) {
        sums_[i].smooth += added[i].smooth;
        sums_[i].aureole += added[i].aureole;
      }
      share_before = shares[index];
    }
    for (int i = 0; i < azimuths_; ++i) {
      cells[i].whole = cells[i].haze.back();
      if (!path_.hits_ground) continue;
      const Spectrum sky = light_.ground_irradiance(bearings_[i].light_mu(path_.ground));
      cells[i].whole.smooth += packed(rgb_of(solver_.ground_seen(path_, bearings_[i], sky)));
    }
    return cells;
  }

 private:
  struct Sums {
    Spectrum smooth;
    Spectrum aureole;
  };

  std::vector<Sums> light_of(const Step& step) const {
    const int orders = solver_.medium().degrees_at(step.shell.below);
    const Legendre legendre = legendre_at(step.mu, orders);
    std::vector<Sums> added(azimuths_);
    int column = -1;
    Source from;
    Source to;
    for (int i = 0; i < azimuths_; ++i) {
      const Bearing& bearing = bearings_[i];
      const float light_mu = bearing.light_mu(step);
      const Bracket at = column_bracket(light_mu);
      if (at.below != column) {
        const auto source = [&](int index) {
          return source_of(solver_.medium(), *light_.columns[index], step, legendre);
        };
        from = column >= 0 && at.below == column + 1 ? to : source(at.below);
        to = source(at.below + 1);
        column = at.below;
      }
      const float sines_squared = (1 - step.mu * step.mu) * (1 - light_mu * light_mu);
      const float cos_azimuth = std::clamp(
          (bearing.cosine - step.mu * light_mu) / std::sqrt(std::max(sines_squared, 1e-12F)), -1.0F,
          1.0F);
      Spectrum from_sum = from.series[0];
      Spectrum to_sum = to.series[0];
      float before = 2;  // 2 cos(m azimuth), by Chebyshev's recurrence.
      float term = 2 * cos_azimuth;
      for (int order = 1; order < orders; ++order) {
        from_sum += from.series[order] * term;
        to_sum += to.series[order] * term;
        before = std::exchange(term, 2 * cos_azimuth * term - before);
      }
      const glm::vec2 weights = exponential_blend(from.level, to.level, at.share);
      const Spectrum beam = solver_.beam_at(step, bearing);
      added[i] = {from_sum * weights[0] + to_sum * weights[1] +
                      beam * step.rayleigh * Medium::rayleigh_phase(bearing.cosine),
                  beam * step.aerosol};
    }
    return added;
  }

  const Solver& solver_;
  const Path& path_;
  const ScatteredLight& light_;
  std::vector<Bearing> bearings_;
  int azimuths_;
  std::vector<Sums> sums_;
};

}  // namespace

Rows::Rows(double camera_altitude_m)
    : altitude_m(camera_altitude_m),
      // From high up, the edge of the night crosses the rows.
      azimuths(altitude_m < 15e3   ? 33
               : altitude_m < 80e3 ? 65
                                   : 129),
      horizon_tangent(half_tangent(horizon_mu(altitude_m))) {
  const double sine = (planet_radius_m + top_of_air_m) / (planet_radius_m + altitude_m);
  top_tangent = sine < 1 ? half_tangent(-std::sqrt(1 - sine * sine)) : 1;
}

double Rows::mu_at(double row) const {
  const double tangent =
      row < ground
          ? glm::mix(horizon_tangent, -1.0, std::pow(1 - row / (ground - 1), 2))
          : glm::mix(horizon_tangent, top_tangent, std::pow((row - ground) / (sky - 1), 2));
  return 2 * tangent / (1 + tangent * tangent);
}

Sightlines::Sightlines(const Medium& medium, const Rows& layout) : rows(layout) {
  for (int row = 0; row < Rows::count; ++row) {
    paths.push_back(trace_path(medium, rows.altitude_m, rows.mu_at(row), row < Rows::ground,
                               sky_steps_per_leg));
  }
}

std::pair<int, int> ScatteredLight::columns_in_sight(double altitude_m, double light_mu) {
  const double reach_deg =
      glm::degrees(std::asin(-horizon_mu(altitude_m)) + std::asin(-horizon_mu(top_of_air_m))) + 0.2;
  const double zenith_angle_deg = glm::degrees(std::acos(light_mu));
  return {bracket_in(column_zenith_angles_deg, zenith_angle_deg - reach_deg).below,
          bracket_in(column_zenith_angles_deg, zenith_angle_deg + reach_deg).below + 1};
}

Moments ScatteredLight::moments_at(double altitude_m, float light_mu) const {
  const Bracket shell = bracket_in(shell_altitudes_m, altitude_m);
  const Bracket at = column_bracket(light_mu);
  const auto moment = [&](int column, int index) {
    const auto& shells = columns[column]->shells;
    return mix(shells[shell.below][index], shells[shell.below + 1][index], shell.share);
  };
  const glm::vec2 weights =
      exponential_blend(moment(at.below, 0).sum(), moment(at.below + 1, 0).sum(), at.share);
  Moments moments(columns[at.below]->shells[shell.below + 1].size());
  for (std::size_t index = 0; index < moments.size(); ++index) {
    moments[index] =
        moment(at.below, index) * weights[0] + moment(at.below + 1, index) * weights[1];
  }
  return moments;
}

Spectrum ScatteredLight::ground_irradiance(float light_mu) const {
  const Bracket at = column_bracket(light_mu);
  const Spectrum& from = columns[at.below]->ground_irradiance;
  const Spectrum& to = columns[at.below + 1]->ground_irradiance;
  const glm::vec2 weights = exponential_blend(from.sum(), to.sum(), at.share);
  return from * weights[0] + to * weights[1];
}

SkyGrid march_sky(const Solver& solver, const Sightlines& sightlines, const ScatteredLight& light,
                  double light_mu) {
  SkyGrid grid;
  grid.rows.resize(Rows::count);
  parallel_for(Rows::count, [&](std::size_t row) {
    grid.rows[row] =
        RowMarch(solver, sightlines.paths[row], light, light_mu, sightlines.rows.azimuths).march();
  });
  return grid;
}

}  // namespace skybake::air
