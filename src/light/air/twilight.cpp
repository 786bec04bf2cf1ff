#include "light/air/twilight.hpp"

#include <utility>

#include "support/parallel.hpp"

namespace skybake::air {
namespace {

constexpr int elevations = 25;
constexpr int cells = 512;

float highest_mu() { return column_mus[first_twilight_column]; }
float cells_per_mu() { return cells / (highest_mu() - column_mus.back()); }

}  // namespace

TwilightSource::TwilightSource(const Medium& medium, const Slab& slab,
                               const std::vector<Column>& columns)
    : fields_(std::size_t(shell_count) * elevations), blends_(std::size_t(shell_count) * cells) {
  parallel_for(shell_count, [&](std::size_t shell) {
    const int degrees = medium.degrees_at(shell);
    for (int elevation = 0; elevation < elevations; ++elevation) {
      const Legendre legendre = legendre_at(2.0 * elevation / (elevations - 1) - 1, degrees);
      for (int column = 0; column < twilight_count; ++column) {
        auto& ring = fields_[shell * elevations + elevation][column];
        for (int order = 0; order < std::min(azimuths, degrees); ++order) {
          const Spectrum term =
              slab.source(columns[column], shell, order, legendre) * (order > 0 ? 2 : 1);
          for (int i = 0; i < azimuths; ++i) ring[i] += term * cosines_[order][i];
        }
      }
    }
    for (int cell = 0; cell < cells; ++cell) {
      const Bracket at = column_bracket(highest_mu() - (cell + 0.5F) / cells_per_mu());
      const int below = at.below - first_twilight_column;
      const auto level = [&](int column) { return columns[column].shells[shell][0].sum(); };
      const float half_cell =
          0.5F / cells_per_mu() / (column_mus[at.below] - column_mus[at.below + 1]);
      const glm::vec2 first =
          exponential_blend(level(below), level(below + 1), at.share - half_cell);
      const glm::vec2 last =
          exponential_blend(level(below), level(below + 1), at.share + half_cell);
      blends_[shell * cells + cell] = {below, first, last - first};
    }
  });
}

TwilightSource::Field TwilightSource::along(const Path& path) const {
  std::array<std::array<Bearing, azimuths>, twilight_count> bearings;
  for (int column = 0; column < twilight_count; ++column) {
    for (int i = 0; i < azimuths; ++i) {
      bearings[column][i] = {path, column_mus[first_twilight_column + column], cosines_[1][i]};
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
    const float first_cell = highest_mu() * cells_per_mu();
    const float cells_per_m = cells_per_mu() / step.radius_m;
    for (int column = 0; column < twilight_count; ++column) {
      for (int i = 0; i < azimuths; ++i) {
        const float cell =
            std::min(std::max(first_cell - bearings[column][i].place_m(step) * cells_per_m, 0.0F),
                     cells - 0.001F);
        const auto& [below, first, change] = blends[int(cell)];
        const glm::vec2 weights = first + change * (cell - float(int(cell)));
        sum[column][i] += sent[below][i] * weights[0] + sent[below + 1][i] * weights[1];
      }
    }
  }
  return sum;
}

}  // namespace skybake::air
