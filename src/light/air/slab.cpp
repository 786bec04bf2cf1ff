#include "light/air/slab.hpp"

#include <utility>

namespace skybake::air {
namespace {

constexpr int most_bounces = 200;
constexpr float negligible_share = 1e-3;

int shells_with_order(int order) {
  return order < rayleigh_degrees ? shell_count : hazy_shell_count;
}

Spectrum summed_light(const Column& column) {
  Spectrum sum = column.ground_irradiance;
  for (const Moments& moments : column.shells) sum += moments[0];
  return sum;
}

// The largest size of an order's first moment in `part`, against the light at the same shell.
float largest_share(const Column& part, const Column& whole, int order) {
  float largest = 0;
  for (int shell = 0; shell < shells_with_order(order); ++shell) {
    const Spectrum& moment = part.shells[shell][harmonic_index(order, order)];
    largest = std::max(largest, std::abs(moment.sum()) / (whole.shells[shell][0].sum() + 1e-20F));
  }
  return largest;
}

}  // namespace

Column::Column(const Medium& medium) {
  // The first shell above the haze is blended with the last one in it, so it needs as much room.
  for (int shell = 0; shell < shell_count; ++shell)
    shells[shell].resize(harmonic_count(medium.degrees_at(shell - 1)));
}

Slab::Slab(const Medium& medium) : medium_(medium) {
  for (int shell = 0; shell < shell_count; ++shell) {
    const Amounts density = density_at(shell_altitudes_m[shell]);
    const Spectrum extinction = medium.depth(density);
    const Spectrum molecules = medium.rayleigh_scattering * float(density.molecules) / extinction;
    const Spectrum aerosol = medium.aerosol_scattering *
                             float(shell < hazy_shell_count ? density.aerosol : 0) / extinction;
    for (int degree = 0; degree < medium.degrees_at(shell); ++degree) {
      shares_[shell][degree] =
          molecules * Medium::rayleigh_series[degree] + aerosol * medium.aerosol_series[degree];
    }
  }
  const auto above = [](int shell) {
    return Line{}.amounts_beyond(planet_radius_m + shell_altitudes_m[shell]);
  };
  for (const auto& [mu, weight] : gauss_legendre(medium.degrees / 2 + 1, 0, 1)) {
    Stream& stream =
        streams_.emplace_back(Stream{float(mu), float(weight), legendre_at(mu, medium.degrees)});
    for (int layer = 0; layer + 1 < shell_count; ++layer) {
      const Spectrum depth =
          medium.depth(amounts_between(above(layer), above(layer + 1))) * float(1 / mu);
      const Spectrum lost = depth.map([](double d) { return -std::expm1(-d); });
      const Spectrum far = depth.map([](double d) { return -std::expm1(-d) / d - std::exp(-d); });
      stream.crossings[layer] = {transmittance_of(depth), lost - far, far};
    }
  }
}

Spectrum Slab::source(const Column& light, int shell, int order, const Legendre& direction) const {
  Spectrum sum;
  for (int degree = order; degree < medium_.degrees_at(shell); ++degree) {
    const int index = harmonic_index(degree, order);
    sum += light.shells[shell][index] * shares_[shell][degree] * direction[index];
  }
  return sum;
}

void Slab::scatter(Column& light, const Spectrum& albedo, int order) const {
  const int shells = shells_with_order(order);
  const int count = medium_.degrees - order;
  std::vector<Spectrum> scattered(std::size_t(shells) * count);
  for (int shell = 0; shell < shells; ++shell) {
    for (int degree = order; degree < medium_.degrees_at(shell); ++degree) {
      Spectrum& moment = light.shells[shell][harmonic_index(degree, order)];
      scattered[shell * count + degree - order] =
          std::exchange(moment, {}) * shares_[shell][degree];
    }
  }
  const Spectrum ground =
      order > 0 ? Spectrum{} : std::exchange(light.ground_irradiance, {}) * albedo * float(1 / pi);

  std::array<Spectrum, shell_count> source_up;
  std::array<Spectrum, shell_count> source_down;
  std::array<Spectrum, shell_count> up;
  std::array<Spectrum, shell_count> down{ground};
  for (const Stream& stream : streams_) {
    // Harmonics are in turn even and odd between looking up and looking down.
    std::array<float, most_degrees> legendre{};
    for (int i = 0; i < count; ++i) legendre[i] = stream.legendre[harmonic_index(order + i, order)];
    for (int shell = 0; shell < shells; ++shell) {
      const int used = medium_.degrees_at(shell) - order;
      Spectrum even;
      Spectrum odd;
      for (int i = 0; i < used; i += 2) even += scattered[shell * count + i] * legendre[i];
      for (int i = 1; i < used; i += 2) odd += scattered[shell * count + i] * legendre[i];
      source_up[shell] = even + odd;
      source_down[shell] = even - odd;
    }
    for (int low = 0, high = shells - 2; high >= 0; ++low, --high) {
      const Crossing& rising = stream.crossings[low];
      down[low + 1] = down[low] * rising.kept + source_down[low] * rising.from_far +
                      source_down[low + 1] * rising.from_near;
      const Crossing& falling = stream.crossings[high];
      up[high] = up[high + 1] * falling.kept + source_up[high + 1] * falling.from_far +
                 source_up[high] * falling.from_near;
    }
    for (int shell = 0; shell < shells; ++shell) {
      const std::array by_parity{(up[shell] + down[shell]) * (stream.weight / 2),
                                 (up[shell] - down[shell]) * (stream.weight / 2)};
      for (int i = 0; i < medium_.degrees_at(shell) - order; ++i) {
        light.shells[shell][harmonic_index(order + i, order)] += by_parity[i & 1] * legendre[i];
      }
    }
    if (order == 0) light.ground_irradiance += up[0] * float(2 * pi * stream.mu * stream.weight);
  }
}

void Slab::add_order(const Column& part, int order, const Spectrum& factor, Column& sum) const {
  for (int shell = 0; shell < shell_count; ++shell) {
    for (int degree = order; degree < medium_.degrees_at(shell); ++degree) {
      const int index = harmonic_index(degree, order);
      sum.shells[shell][index] += part.shells[shell][index] * factor;
    }
  }
  if (order == 0) sum.ground_irradiance += part.ground_irradiance * factor;
}

Column Slab::all_orders(const Column& arriving) const {
  Column total = arriving;
  Column latest = arriving;
  for (int order = 0; order < medium_.degrees; ++order) {
    Spectrum before;
    for (int bounce = 0; bounce < most_bounces; ++bounce) {
      before = summed_light(latest);
      scatter(latest, medium_.ground_albedo, order);
      add_order(latest, order, Spectrum::flat(1), total);
      if (largest_share(latest, total, order) < negligible_share) break;
    }
    if (order > 0) continue;
    // Thick haze over white ground traps light for hundreds of bounces: a geometric series.
    const Spectrum ratio = summed_light(latest) / (before + Spectrum::flat(1e-30F));
    add_order(latest, order,
              ratio.map([](float r) { return r > 0 && r < 0.998F ? r / (1 - r) : 0; }), total);
  }
  return total;
}

void Slab::subtract_scattered(const Column& light, int orders, Column& sum) const {
  Column scattered = light;
  for (int order = 0; order < orders; ++order) {
    scatter(scattered, {}, order);
    add_order(scattered, order, Spectrum::flat(-1), sum);
  }
}

}  // namespace skybake::air
