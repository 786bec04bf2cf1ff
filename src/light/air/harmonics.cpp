#include "light/air/harmonics.hpp"

#include <algorithm>
#include <utility>

namespace skybake::air {

Legendre legendre_at(double mu, int degrees) {
  static const Legendre roots = [] {
    Legendre table;
    for (int degree = 0; degree < most_degrees; ++degree) {
      for (int order = 0; order <= degree; ++order)
        table.push_back(std::sqrt(degree * degree - order * order));
    }
    return table;
  }();
  const float cosine = mu;
  const float sine = std::sqrt(std::max(1 - mu * mu, 0.0));
  Legendre values(harmonic_count(degrees));
  values[0] = 1;
  for (int degree = 1; degree < degrees; ++degree) {
    for (int order = 0; order < degree; ++order) {
      const int at = harmonic_index(degree, order);
      const int last = at - degree;
      const float earlier = order + 1 < degree ? roots[last] * values[last - degree + 1] : 0;
      values[at] = ((2 * degree - 1) * cosine * values[last] - earlier) / roots[at];
    }
    const float sectoral = values[harmonic_count(degree) - 1] * sine * std::sqrt(1 - 0.5F / degree);
    values[harmonic_index(degree, degree)] = sectoral < 1e-7F ? 0 : sectoral;
  }
  return values;
}

Cosines azimuth_cosines(int count) {
  Cosines table(count);
  for (int order = 0; order < count; ++order) {
    for (int i = 0; i < count; ++i)
      table[order].push_back(std::cos(order * pi * (i + 0.5) / count));
  }
  return table;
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
