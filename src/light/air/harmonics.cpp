#include "light/air/harmonics.hpp"

#include <algorithm>
#include <utility>

namespace skybake::air {

Legendre legendre_at(double mu) {
  static const Legendre roots = [] {
    Legendre table{};
    for (int order = 0; order < degrees; ++order) {
      for (int degree = order; degree < degrees; ++degree) {
        table[harmonic_index(degree, order)] = std::sqrt(degree * degree - order * order);
      }
    }
    return table;
  }();
  const float cosine = mu;
  const float sine = std::sqrt(std::max(1 - mu * mu, 0.0));
  Legendre values;
  float first = 1;
  for (int order = 0; order < degrees; ++order) {
    if (order > 0) first *= sine * std::sqrt(1 - 0.5F / order);
    if (first < 1e-7F) first = 0;
    values[harmonic_index(order, order)] = first;
    for (int degree = order + 1; degree < degrees; ++degree) {
      const int at = harmonic_index(degree, order);
      const float earlier = degree > order + 1 ? roots[at - 1] * values[at - 2] : 0;
      values[at] = ((2 * degree - 1) * cosine * values[at - 1] - earlier) * (1 / roots[at]);
    }
  }
  return values;
}

std::vector<QuadraturePoint> gauss_legendre(int count, double from, double to) {
  std::vector<QuadraturePoint> points;
  for (int root = 0; root < count; ++root) {
    double x = -std::cos(pi * (root + 0.75) / (count + 0.5));
    double slope = 1;
    for (int newton_step = 0; newton_step < 4; ++newton_step) {
      double value = 1;
      double before = 0;
      for (int degree = 1; degree <= count; ++degree) {
        before = std::exchange(value, next_legendre(degree, x, value, before));
      }
      slope = count * (x * value - before) / (x * x - 1);
      x -= value / slope;
    }
    points.push_back(
        {glm::mix(from, to, (x + 1) / 2), (to - from) / ((1 - x * x) * slope * slope)});
  }
  return points;
}

}  // namespace skybake::air
