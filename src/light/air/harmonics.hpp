#pragma once

#include <array>
#include <vector>

#include "light/air/spectrum.hpp"

// Spherical harmonics about the vertical. The sky is mirrored about the sun's azimuth, so only
// cosine terms occur. `mu` is the cosine of a zenith angle, and directions point to where the light
// comes from.
namespace skybake::air {

inline constexpr int degrees = 12;
inline constexpr int harmonic_count = degrees * (degrees + 1) / 2;
/// Molecules scatter in these first degrees alone.
inline constexpr int rayleigh_degrees = 3;

constexpr int harmonic_index(int degree, int order) {
  return order * degrees - order * (order + 1) / 2 + degree;
}

/// Associated Legendre functions, scaled by sqrt((l - m)! / (l + m)!).
using Legendre = std::array<float, harmonic_count>;
Legendre legendre_at(double mu);

/// The Legendre polynomial of a degree, from the two before it.
template <class Real>
Real next_legendre(int degree, Real x, Real last, Real before_last) {
  return ((2 * degree - 1) * x * last - (degree - 1) * before_last) * (Real(1) / degree);
}

/// The means over the sphere of radiance times a Legendre function times cos(m azimuth).
using Moments = std::array<Spectrum, harmonic_count>;

struct QuadraturePoint {
  double at;
  double weight;
};
std::vector<QuadraturePoint> gauss_legendre(int count, double from, double to);

}  // namespace skybake::air
