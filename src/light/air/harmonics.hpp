#pragma once

#include <vector>

#include "light/air/spectrum.hpp"

// Spherical harmonics about the vertical. The sky is mirrored about the sun's azimuth, so only
// cosine terms occur. `mu` is the cosine of a zenith angle, and directions point to where the light
// comes from.
namespace skybake::air {

/// Counts of degrees, from 0 up: what the sharpest haze needs, and all that molecules scatter in.
inline constexpr int most_degrees = 24;
inline constexpr int rayleigh_degrees = 3;

constexpr int harmonic_count(int degrees) { return degrees * (degrees + 1) / 2; }
constexpr int harmonic_index(int degree, int order) { return harmonic_count(degree) + order; }

/// Associated Legendre functions, scaled by sqrt((l - m)! / (l + m)!).
using Legendre = std::vector<float>;
Legendre legendre_at(double mu, int degrees);

/// cos(m azimuth), by order m, for `count` azimuths spread evenly from a light to its opposite.
using Cosines = std::vector<std::vector<float>>;
Cosines azimuth_cosines(int count);

/// The Legendre polynomial of a degree, from the two before it.
template <class Real>
Real next_legendre(int degree, Real x, Real last, Real before_last) {
  return ((2 * degree - 1) * x * last - (degree - 1) * before_last) * (Real(1) / degree);
}

/// The means over the sphere of radiance times a Legendre function times cos(m azimuth).
using Moments = std::vector<Spectrum>;

struct QuadraturePoint {
  double at;
  double weight;
};
std::vector<QuadraturePoint> gauss_legendre(int count, double from, double to);

}  // namespace skybake::air
