#include "light/air/medium.hpp"

#include <utility>

namespace skybake::air {
namespace {

constexpr double molecule_scale_height_m = 8000;
constexpr double aerosol_scale_height_m = 1200;
constexpr double ozone_peak_m = 25e3;
constexpr double ozone_half_width_m = 15e3;
constexpr double largest_peak_share = 0.07;
constexpr double molecules_per_m2_per_dobson = 2.687e20;

// exp(x^2) erfc(x), for x >= 0.
double scaled_erfc(double x) {
  if (x < 8) return std::exp(x * x) * std::erfc(x);
  const double small = 0.5 / (x * x);
  return (1 - small * (1 - 3 * small)) * std::numbers::inv_sqrtpi / x;
}

// Chapman's grazing-incidence function (1931), good to the scale height over the radius.
double exponential_beyond(double radius_m, double mu, double scale_height_m) {
  const double root = std::sqrt(radius_m / (2 * scale_height_m));
  return std::exp((planet_radius_m - radius_m) / scale_height_m) * root / std::numbers::inv_sqrtpi *
         scaled_erfc(mu * root);
}

// The integral along the line, from `place_m` to the top of the ozone, of the height above a level.
double ramp_beyond(const Line& line, double place_m, double level_m) {
  const double from = std::max(place_m, line.place_at(level_m));
  const double to = line.place_at(ozone_peak_m + ozone_half_width_m);
  if (from >= to) return 0;
  const double from_radius = line.radius_at(from);
  const double to_radius = line.radius_at(to);
  return 0.5 *
             (to * to_radius - from * from_radius +
              line.nearest_m * line.nearest_m * std::log((to + to_radius) / (from + from_radius))) -
         (planet_radius_m + level_m) * (to - from);
}

// The Legendre moments of Cornette-Shanks, which is Henyey-Greenstein's g^l times 1 + cos^2.
double phase_moment(double g, int degree) {
  const auto times_cosine = [](auto moment) {
    return [moment](int l) {
      return ((l + 1) * moment(l + 1) + (l > 0 ? l * moment(l - 1) : 0)) / (2 * l + 1);
    };
  };
  const auto henyey_greenstein = [g](int l) { return std::pow(g, l); };
  return 1.5 / (2 + g * g) *
         (henyey_greenstein(degree) + times_cosine(times_cosine(henyey_greenstein))(degree));
}

}  // namespace

Amounts Line::amounts_beyond(double place_m) const {
  const double away_m = std::abs(place_m);
  const double radius_m = radius_at(away_m);
  const double tent = ramp_beyond(*this, away_m, ozone_peak_m - ozone_half_width_m) -
                      2 * ramp_beyond(*this, away_m, ozone_peak_m);
  return {exponential_beyond(radius_m, away_m / radius_m, molecule_scale_height_m),
          exponential_beyond(radius_m, away_m / radius_m, aerosol_scale_height_m),
          tent / (ozone_half_width_m * ozone_half_width_m)};
}

Amounts density_at(double altitude_m) {
  return {std::exp(-altitude_m / molecule_scale_height_m) / molecule_scale_height_m,
          std::exp(-altitude_m / aerosol_scale_height_m) / aerosol_scale_height_m,
          std::max(1 - std::abs(altitude_m - ozone_peak_m) / ozone_half_width_m, 0.0) /
              ozone_half_width_m};
}

Medium::Medium(const Composition& composition)
    : g_(composition.aerosol_g), phase_scale_(3 / (8 * pi) * (1 - g_ * g_) / (2 + g_ * g_)) {
  while (degrees < most_degrees && phase_moment(g_, degrees) > largest_peak_share) degrees += 2;
  peak_share_ = phase_moment(g_, degrees);
  rayleigh_scattering = Spectrum::from([](int index) {
    return 1.24062e-6 / std::pow(wavelengths[index].nm / 1000, 4) * molecule_scale_height_m;
  });
  ground_albedo = Spectrum::from([&](int index) {
    const double nm = wavelengths[index].nm;
    return std::min(composition.ground_albedo * composition.ground_tint[nm < 490   ? 2
                                                                        : nm < 580 ? 1
                                                                                   : 0],
                    1.0);
  });
  ozone_absorption_ = Spectrum::from([&](int index) {
    return wavelengths[index].ozone_m2 * composition.ozone_du * molecules_per_m2_per_dobson;
  });
  const Spectrum aerosol = Spectrum::from([&](int index) {
    return composition.aerosol_optical_depth *
           std::pow(wavelengths[index].nm / 550, -composition.angstrom_exponent);
  });
  aerosol_scattering = aerosol * float(composition.aerosol_albedo);
  aerosol_extinction_ = aerosol - aerosol_scattering * float(peak_share_);
  for (int degree = 0; degree < degrees; ++degree) {
    aerosol_series[degree] = (2 * degree + 1) * (phase_moment(g_, degree) - peak_share_);
  }
}

double Medium::scale_height_m(const Amounts& amounts) const {
  const double molecules = rayleigh_scattering.sum() * amounts.molecules + 1e-30;
  const double aerosol = aerosol_scattering.sum() * amounts.aerosol;
  return (molecules + aerosol) /
         (molecules / molecule_scale_height_m + aerosol / aerosol_scale_height_m);
}

double Medium::peak_moment(int degree) const { return phase_moment(g_, std::max(degree, degrees)); }

float Medium::aerosol_phase_without_peak(float cosine) const {
  float sum = aerosol_series[0];
  float value = 1;
  float before = 0;
  for (int degree = 1; degree < degrees; ++degree) {
    before = std::exchange(value, next_legendre(degree, cosine, value, before));
    sum += aerosol_series[degree] * value;
  }
  return sum * float(1 / (4 * pi));
}

}  // namespace skybake::air
