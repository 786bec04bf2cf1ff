#include "light/air/slab.hpp"

namespace skybake::air {
namespace {

constexpr int most_orders = 200;
constexpr float negligible_share = 1e-3;

// Visits the moments of one azimuthal order.
void for_each_moment(int order, auto visit) {
  for (int shell = 0; shell < shell_count; ++shell) {
    for (int degree = order; degree < degrees_at(shell); ++degree) {
      visit(shell, harmonic_index(degree, order));
    }
  }
}

// The largest size of an order's first moment in `part`, against the light at the same shell.
float largest_share(const Column& part, const Column& whole, int order) {
  float largest = 0;
  for (int shell = 0; shell < shell_count; ++shell) {
    const Spectrum& moment = part.shells[shell][harmonic_index(order, order)];
    largest = std::max(largest, std::abs(moment.sum()) / (whole.shells[shell][0].sum() + 1e-20F));
  }
  return largest;
}

}  // namespace

void Column::subtract(const Column& other) {
  for (int order = 0; order < degrees; ++order) {
    for_each_moment(order, [&](int shell, int index) {
      shells[shell][index] += other.shells[shell][index] * -1;
    });
  }
  ground_irradiance += other.ground_irradiance * -1;
}

Slab::Slab(const Medium& medium)
    : directions_(gauss_legendre(streams, 0, 1)), ground_albedo_(medium.ground_albedo) {
  for (int stream = 0; stream < streams; ++stream) {
    legendre_[stream] = legendre_at(directions_[stream].at);
  }
  for (int shell = 0; shell < shell_count; ++shell) {
    const Amounts density = density_at(shell_altitudes_m[shell]);
    const Spectrum extinction = medium.depth(density);
    const Spectrum molecules = medium.rayleigh_scattering * float(density.molecules) / extinction;
    const Spectrum aerosol = medium.aerosol_scattering * float(density.aerosol) / extinction;
    for (int degree = 0; degree < degrees_at(shell); ++degree) {
      shares_[shell][degree] = molecules * Medium::rayleigh_series[degree];
      if (shell < hazy_shell_count)
        shares_[shell][degree] += aerosol * medium.aerosol_series[degree];
    }
  }
  const auto above = [](int shell) {
    return Line{}.amounts_beyond(planet_radius_m + shell_altitudes_m[shell]);
  };
  for (int layer = 0; layer + 1 < shell_count; ++layer) {
    const Spectrum vertical = medium.depth(amounts_between(above(layer), above(layer + 1)));
    for (int stream = 0; stream < streams; ++stream) {
      const Spectrum depth = vertical * float(1 / directions_[stream].at);
      const Spectrum lost = depth.map([](double d) { return -std::expm1(-d); });
      const Spectrum far = depth.map([](double d) { return -std::expm1(-d) / d - std::exp(-d); });
      crossings_[layer][stream] = {transmittance_of(depth), lost - far, far};
    }
  }
}

void Slab::scatter(const Column& light, const Spectrum& albedo, int order, Column& result) const {
  // Looking up and looking down. Harmonics are even or odd between the two.
  using Pairs = std::array<std::array<Spectrum, streams>, shell_count>;
  Pairs source_up;
  Pairs source_down;
  const int shells = order < rayleigh_degrees ? shell_count : hazy_shell_count;
  const int first = harmonic_index(0, order);
  for (int shell = 0; shell < shells; ++shell) {
    for (int degree = order; degree < degrees_at(shell); ++degree) {
      const Spectrum moment = light.shells[shell][first + degree] * shares_[shell][degree];
      auto& sums = ((degree - order) % 2 == 0 ? source_up : source_down)[shell];
      for (int j = 0; j < streams; ++j) sums[j] += moment * legendre_[j][first + degree];
    }
    for (int j = 0; j < streams; ++j) {
      const Spectrum even = source_up[shell][j];
      source_up[shell][j] = even + source_down[shell][j];
      source_down[shell][j] = even - source_down[shell][j];
    }
  }

  Pairs up;
  Pairs down;
  if (order == 0) down[0].fill(light.ground_irradiance * albedo * float(1 / pi));
  for (int layer = 0; layer + 1 < shells; ++layer) {
    const int high = shells - 2 - layer;
    for (int j = 0; j < streams; ++j) {
      const Crossing& rising = crossings_[layer][j];
      down[layer + 1][j] = down[layer][j] * rising.kept + source_down[layer][j] * rising.from_far +
                           source_down[layer + 1][j] * rising.from_near;
      const Crossing& falling = crossings_[high][j];
      up[high][j] = up[high + 1][j] * falling.kept + source_up[high + 1][j] * falling.from_far +
                    source_up[high][j] * falling.from_near;
    }
  }

  for (int shell = 0; shell < shells; ++shell) {
    std::array<std::array<Spectrum, streams>, 2> by_parity;
    for (int j = 0; j < streams; ++j) {
      by_parity[0][j] = (up[shell][j] + down[shell][j]) * float(directions_[j].weight / 2);
      by_parity[1][j] = (up[shell][j] - down[shell][j]) * float(directions_[j].weight / 2);
    }
    for (int degree = order; degree < degrees_at(shell); ++degree) {
      Spectrum sum;
      for (int j = 0; j < streams; ++j) {
        sum += by_parity[(degree - order) % 2][j] * legendre_[j][first + degree];
      }
      result.shells[shell][first + degree] = sum;
    }
  }
  if (order > 0) return;
  result.ground_irradiance = {};
  for (int j = 0; j < streams; ++j) {
    result.ground_irradiance +=
        up[0][j] * float(2 * pi * directions_[j].at * directions_[j].weight);
  }
}

Column Slab::all_orders(const Column& arriving) const {
  Column total = arriving;
  Column latest = arriving;
  for (int order = 0; order < degrees; ++order) {
    for (int bounce = 0; bounce < most_orders; ++bounce) {
      scatter(latest, ground_albedo_, order, latest);
      for_each_moment(order, [&](int shell, int index) {
        total.shells[shell][index] += latest.shells[shell][index];
      });
      if (order == 0) total.ground_irradiance += latest.ground_irradiance;
      if (largest_share(latest, total, order) < negligible_share) break;
    }
  }
  return total;
}

Column Slab::scattered_in_air(const Column& light, int orders) const {
  Column result;
  for (int order = 0; order < orders; ++order) scatter(light, {}, order, result);
  return result;
}

}  // namespace skybake::air
