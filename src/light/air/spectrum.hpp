#pragma once

#include <array>
#include <cmath>

#include "support/color.hpp"

namespace skybake::air {

/// Four floats in one SIMD register, on any processor that GCC or Clang knows.
using Float4 = float __attribute__((vector_size(16)));

inline Float4 packed(const glm::vec3& rgb) { return Float4{rgb.r, rgb.g, rgb.b, 0}; }

/// A quantity at each of `wavelengths`. Light is counted per unit of the sun's own spectrum.
struct Spectrum {
  static constexpr int size = 8;
  Float4 low{};
  Float4 high{};

  static Spectrum flat(float value) { return {Float4{} + value, Float4{} + value}; }
  static Spectrum from(auto value_at) {
    const auto at = [&](int index) { return float(value_at(index)); };
    return {Float4{at(0), at(1), at(2), at(3)}, Float4{at(4), at(5), at(6), at(7)}};
  }
  float operator[](int index) const { return index < 4 ? low[index] : high[index - 4]; }
  Spectrum map(auto function) const {
    return from([&](int index) { return function((*this)[index]); });
  }
  float sum() const {
    const Float4 pairs = low + high;
    return pairs[0] + pairs[1] + pairs[2] + pairs[3];
  }
  float mean() const { return sum() / size; }

  Spectrum operator+(const Spectrum& other) const { return {low + other.low, high + other.high}; }
  Spectrum operator-(const Spectrum& other) const { return {low - other.low, high - other.high}; }
  Spectrum operator*(const Spectrum& other) const { return {low * other.low, high * other.high}; }
  Spectrum operator/(const Spectrum& other) const { return {low / other.low, high / other.high}; }
  Spectrum operator*(float factor) const { return {low * factor, high * factor}; }
  Spectrum& operator+=(const Spectrum& other) { return *this = *this + other; }
};

inline Spectrum mix(const Spectrum& from, const Spectrum& to, float share) {
  return from + (to - from) * share;
}

/// Beer's law. Light too faint to matter becomes 0, since denormal numbers are slow.
inline Spectrum transmittance_of(const Spectrum& optical_depth) {
  return optical_depth.map([](float depth) { return depth < 40 ? std::exp(-depth) : 0.0F; });
}

struct Wavelength {
  double nm;
  double ozone_m2;  ///< Absorption cross-section at 233 K (IUP Bremen, 2011).
  /// The part of the sun's CIE XYZ, in lux above the air, that this wavelength stands for.
  std::array<double, 3> xyz_lux;
};

/// Chosen and weighted by least squares, so that they give the colour that 40 bins of ASTM G-173
/// sunlight have after any mix of scattering and absorption. See scripts/accuracy/spectra.csv.
inline constexpr std::array<Wavelength, Spectrum::size> wavelengths{{
    {415, 2.763e-27, {3193.6, 136.3, 14710.9}},
    {445, 1.582e-26, {13376.9, 791.8, 70174.0}},
    {475, 4.924e-26, {6091.7, 6998.0, 45912.3}},
    {525, 2.139e-25, {6350.8, 46177.7, 7132.3}},
    {565, 4.266e-25, {29252.1, 39887.8, -527.9}},
    {595, 4.701e-25, {34496.6, 23559.0, 197.6}},
    {625, 3.74e-25, {32363.6, 14104.6, -220.2}},
    {675, 1.473e-25, {4306.7, 1532.4, 14.3}},
}};

/// Linear Rec. 709 in photometric units. A colour outside the gamut has a negative channel.
inline glm::vec3 rgb_of(const Spectrum& spectrum) {
  const auto channel = [&](double x, double y, double z) {
    const Spectrum weights = Spectrum::from([&](int index) {
      const std::array<double, 3>& xyz = wavelengths[index].xyz_lux;
      return x * xyz[0] + y * xyz[1] + z * xyz[2];
    });
    return (weights * spectrum).sum();
  };
  return {channel(3.2404542, -1.5371385, -0.4985314), channel(-0.9692660, 1.8760108, 0.0415560),
          channel(0.0556434, -0.2040259, 1.0572252)};
}

/// The sun above the air.
inline Color sunlight_lux() { return rgb_of(Spectrum::flat(1)); }

/// What a spectral transmittance leaves of each channel of sunlight.
inline glm::vec3 filter_of(const Spectrum& transmittance) {
  return glm::clamp(rgb_of(transmittance) / rgb_of(Spectrum::flat(1)), 0.0F, 1.0F);
}

}  // namespace skybake::air
