// A backward path tracer for the air of docs/accuracy.md, on 40 wavelengths. It shares no code with
// skybake, and makes the table that the tests hold skybake to:
//
//   g++ -std=c++20 -Ofast -march=native trace_sky.cpp -o trace_sky
//   ./trace_sky spectra.csv RELATIVE_ERROR <cases.csv >traced.csv
//
// A case is a row of tests/light/data/traced_extremes.csv; whatever follows `altitude_m` is
// ignored.
#include <algorithm>
#include <array>
#include <cmath>
#include <cstdio>
#include <fstream>
#include <glm/glm.hpp>
#include <iostream>
#include <numbers>
#include <random>
#include <sstream>
#include <vector>

namespace {

using glm::dvec3;
constexpr double pi = std::numbers::pi;
constexpr double ground_m = 6360e3;
constexpr double top_m = ground_m + 100e3;
constexpr int bins = 40;
constexpr int batch = 8000;
constexpr int most_paths = 12 * batch;
using Spectrum = std::array<float, bins>;

double random_share() {
  static std::mt19937_64 engine(1);
  return double(engine() >> 11) * 0x1p-53;
}

std::vector<std::vector<double>> read_rows(std::istream& input) {
  std::vector<std::vector<double>> rows;
  for (std::string line; std::getline(input, line);) {
    std::ranges::replace(line, ',', ' ');
    std::istringstream cells(line);
    std::vector<double> row;
    for (double cell = 0; cells >> cell;) row.push_back(cell);
    if (!row.empty()) rows.push_back(row);
  }
  return rows;
}

// Molecules, aerosol and ozone per metre, where the whole air straight up holds 1 of each.
dvec3 density(double radius_m) {
  const double height = std::max(radius_m - ground_m, 0.0);
  return {std::exp(-height / 8000) / 8000, std::exp(-height / 1200) / 1200,
          std::max(1 - std::abs(height - 25e3) / 15e3, 0.0) / 15e3};
}

// Calls `visit(from, to, amounts)` for short steps along a ray. True if it ends on the ground.
bool march(double radius_m, double mu, int steps, auto visit) {
  const double nearest = -radius_m * mu;
  const double miss_squared = radius_m * radius_m * (1 - mu * mu);
  if (miss_squared >= top_m * top_m) return false;
  const double half_chord = std::sqrt(top_m * top_m - miss_squared);
  const bool hits = mu < 0 && miss_squared < ground_m * ground_m;
  const double lowest =
      std::max(hits ? nearest - std::sqrt(ground_m * ground_m - miss_squared) : nearest, 0.0);
  const auto leg = [&](double start, double end, auto spacing) {
    for (int i = 0; i < steps && end > start; ++i) {
      const double from = glm::mix(start, end, spacing(double(i) / steps));
      const double to = glm::mix(start, end, spacing(double(i + 1) / steps));
      const auto at = [&](double share) {
        return density(std::sqrt(miss_squared + std::pow(glm::mix(from, to, share) - nearest, 2)));
      };
      visit(from, to, (at(0.21132487) + at(0.78867513)) * (to - from) / 2.0);
    }
  };
  leg(std::max(nearest - half_chord, 0.0), lowest, [](double u) { return u * u * (3 - 2 * u); });
  if (!hits) leg(lowest, nearest + half_chord, [](double u) { return u * u * u; });
  return hits;
}

double horizon_mu(double radius_m) {
  return -std::sqrt(std::max(1 - std::pow(ground_m / radius_m, 2), 0.0));
}

// The amounts between a point and the sun; vast in the planet's shadow.
dvec3 amounts_to_sun(double radius_m, double mu) {
  constexpr int size = 300;
  static const std::vector<dvec3> table = [] {
    std::vector<dvec3> amounts((size + 1) * (size + 1), dvec3(0));
    for (int i = 0; i < int(amounts.size()); ++i) {
      const double radius =
          glm::mix(ground_m + 0.01, top_m, std::pow(i / (size + 1) / double(size), 2));
      const double up =
          glm::mix(horizon_mu(radius) + 1e-8, 1.0, std::pow(i % (size + 1) / double(size), 2));
      march(radius, up, 48, [&](double, double, const dvec3& step) { amounts[i] += step; });
    }
    return amounts;
  }();
  const double horizon = horizon_mu(radius_m);
  if (mu < horizon) return dvec3(1e4);
  const auto place = [](double share) {
    return std::sqrt(std::clamp(share, 0.0, 0.999999)) * size;
  };
  const double y = place((radius_m - ground_m) / (top_m - ground_m));
  const double x = place((mu - horizon) / (1 - horizon));
  const dvec3* low = &table[int(y) * (size + 1) + int(x)];
  return glm::mix(glm::mix(low[0], low[1], x - int(x)),
                  glm::mix(low[size + 1], low[size + 2], x - int(x)), y - int(y));
}

double henyey_greenstein(double g, double cosine) {
  return (1 - g * g) / (4 * pi * std::pow(1 + g * g - 2 * g * cosine, 1.5));
}

dvec3 draw_direction(const dvec3& axis, double g) {
  const double u = 2 * random_share() - 1;
  const double cosine =
      g < 1e-3 ? u : (1 + g * g - std::pow((1 - g * g) / (1 + g * u), 2)) / (2 * g);
  const dvec3 side = glm::normalize(glm::cross(axis, dvec3(0.48, 0.6, 0.64)));
  const double turn = 2 * pi * random_share();
  return axis * cosine + std::sqrt(std::max(1 - cosine * cosine, 0.0)) *
                             (side * std::cos(turn) + glm::cross(axis, side) * std::sin(turn));
}

double cornette_shanks(double g, double cosine) {
  return henyey_greenstein(g, cosine) * 1.5 * (1 + cosine * cosine) / (2 + g * g);
}

dvec3 draw_cornette_shanks(const dvec3& axis, double g) {
  for (;;) {
    const dvec3 drawn = draw_direction(axis, g);
    if (2 * random_share() < 1 + std::pow(glm::dot(drawn, axis), 2)) return drawn;
  }
}

struct Tracer {
  Spectrum rayleigh, aerosol, ozone;
  double aerosol_albedo, g, ground_albedo;
  dvec3 sun;

  float depth(const glm::vec3& amounts, int bin) const {
    return rayleigh[bin] * amounts.x + aerosol[bin] * amounts.y + ozone[bin] * amounts.z;
  }
  // What the scattering of `amounts` sends on through an angle, per steradian.
  Spectrum scattering(const dvec3& amounts, double cosine) const {
    const float by_molecules = amounts.x * 3 / (16 * pi) * (1 + cosine * cosine);
    const float by_aerosol = amounts.y * aerosol_albedo * cornette_shanks(g, cosine);
    Spectrum result;
    for (int i = 0; i < bins; ++i) result[i] = rayleigh[i] * by_molecules + aerosol[i] * by_aerosol;
    return result;
  }
  // A guess at how bright a place is. It steers paths toward the light, and biases nothing.
  double promise(const dvec3& point) const {
    const double radius = glm::length(point);
    return std::exp(45 * std::min(glm::dot(point, sun) / radius - 0.7 * horizon_mu(radius), 0.0));
  }

  struct Event {
    dvec3 point;
    dvec3 amounts;  // None on the ground.
    Spectrum weight;
    double appeal;
  };

  // Where a ray may scatter: once in each step, and on the ground.
  std::vector<Event> events_along(const dvec3& origin, const dvec3& direction,
                                  Spectrum carried) const {
    std::vector<Event> events;
    events.reserve(64);
    const double radius = glm::length(origin);
    double end = 0;
    const bool hits =
        march(radius, glm::dot(origin, direction) / radius, 24,
              [&](double from, double to, const dvec3& amounts) {
                end = to;
                if (carried[30] < 1e-12F) return;
                const float share = random_share();
                const dvec3 point = origin + direction * glm::mix(from, to, double(share));
                const dvec3 here = density(glm::length(point)) * (to - from);
                const glm::vec3 passed =
                    (density(glm::length(origin + direction * glm::mix(from, to, share / 2.0))) *
                     (to - from)) *
                    double(share);
                Event& event = events.emplace_back(point, here);
                float scattered = 0;
                for (int i = 0; i < bins; ++i) {
                  event.weight[i] = carried[i] * std::exp(-std::min(depth(passed, i), 80.0F));
                  carried[i] *= std::exp(-std::min(depth(amounts, i), 80.0F));
                  scattered += event.weight[i] * (rayleigh[i] * float(here.x) +
                                                  aerosol[i] * float(here.y * aerosol_albedo));
                }
                event.appeal = scattered * promise(event.point);
              });
    if (hits) {
      const dvec3 point = glm::normalize(origin + direction * end) * (ground_m + 0.01);
      events.push_back(
          {point, dvec3(0), carried,
           std::reduce(carried.begin(), carried.end()) * ground_albedo * promise(point)});
    }
    return events;
  }

  Spectrum response(const Event& event, const dvec3& incoming, const dvec3& outgoing) const {
    if (event.amounts.x > 0) return scattering(event.amounts, glm::dot(incoming, outgoing));
    Spectrum flat;
    flat.fill(ground_albedo / pi * std::max(glm::dot(glm::normalize(event.point), outgoing), 0.0));
    return flat;
  }

  // A direction to go on in, and its chance per steradian.
  std::pair<dvec3, double> draw_next(const Event& event, const dvec3& direction) const {
    const dvec3 up = glm::normalize(event.point);
    if (event.amounts.x == 0) {
      const dvec3 next = glm::normalize(up + draw_direction(up, 0));
      return {next, glm::dot(next, up) / pi};
    }
    // On with the aerosol's lobe, anywhere, or toward the sun or the glow above it.
    const dvec3 glow = glm::normalize(sun - up * std::min(glm::dot(sun, up), 0.0));
    const double hazy = aerosol[17] * event.amounts.y;
    const double onward = 0.99 * hazy / (hazy + rayleigh[17] * event.amounts.x + 1e-30);
    const double sunward = (1 - onward) * (glm::dot(sun, up) < -0.05 ? 0.5 : 0.2 + 0.8 * onward);
    const double choice = random_share();
    const dvec3 next = choice < onward             ? draw_cornette_shanks(direction, g)
                       : choice < onward + sunward ? draw_direction(glow, 0.8)
                                                   : draw_direction(up, 0);
    const double chance = onward * cornette_shanks(g, glm::dot(next, direction)) +
                          sunward * henyey_greenstein(0.8, glm::dot(next, glow)) +
                          (1 - onward - sunward) / (4 * pi);
    return {next, chance};
  }

  Spectrum radiance(dvec3 origin, dvec3 direction) const {
    Spectrum sum{};
    Spectrum carried;
    carried.fill(1);
    for (double first_appeal = 0;;) {
      const std::vector<Event> events = events_along(origin, direction, carried);
      double appeal = 0;
      for (const Event& event : events) {
        appeal += event.appeal;
        const double radius = glm::length(event.point);
        const glm::vec3 to_sun = amounts_to_sun(radius, glm::dot(event.point, sun) / radius);
        if (to_sun.x > 1e3) continue;
        const Spectrum sent = response(event, direction, sun);
        for (int i = 0; i < bins; ++i)
          sum[i] += event.weight[i] * sent[i] * std::exp(-std::min(depth(to_sun, i), 80.0F));
      }
      if (first_appeal == 0) first_appeal = appeal;
      const double survival = std::min(4 * appeal / (first_appeal + 1e-30), 1.0);
      if (random_share() >= survival) return sum;

      double left = random_share() * appeal;
      const Event& event = *std::find_if(events.begin(), events.end() - 1, [&](const Event& each) {
        return (left -= each.appeal) < 0;
      });
      const auto [next, chance] = draw_next(event, direction);
      const Spectrum sent = response(event, direction, next);
      const float gain = appeal / (event.appeal * chance * survival);
      for (int i = 0; i < bins; ++i) carried[i] = event.weight[i] * sent[i] * gain;
      origin = event.point;
      direction = next;
    }
  }
};

dvec3 direction_at(double elevation_deg, double azimuth_deg) {
  const double elevation = glm::radians(elevation_deg);
  const double azimuth = glm::radians(azimuth_deg);
  return {std::cos(elevation) * std::cos(azimuth), std::sin(elevation),
          std::cos(elevation) * std::sin(azimuth)};
}

}  // namespace

int main(int argc, char** argv) {
  if (argc != 3)
    return std::fputs("usage: trace_sky spectra.csv RELATIVE_ERROR <cases.csv\n", stderr), 2;
  std::ifstream file(argv[1]);
  const auto spectra = read_rows(file);
  const double wanted_error = std::stod(argv[2]);
  std::puts(
      "sun_elevation_deg,view_elevation_deg,relative_azimuth_deg,aerosol_optical_depth,"
      "angstrom_exponent,aerosol_albedo,aerosol_g,ozone_du,ground_albedo,altitude_m,X,Y,Z,relative_"
      "error");
  for (const std::vector<double>& row : read_rows(std::cin)) {
    Tracer tracer{.aerosol_albedo = row.at(5),
                  .g = row.at(6),
                  .ground_albedo = row.at(8),
                  .sun = direction_at(row[0], 0)};
    for (int i = 0; i < bins; ++i) {
      tracer.rayleigh[i] = 1.24062e-6 / std::pow(spectra.at(i)[0] / 1000, 4) * 8000;
      tracer.aerosol[i] = row[3] * std::pow(spectra[i][0] / 550, -row[4]);
      tracer.ozone[i] = spectra[i][2] * row[7] * 2.687e20;
    }
    dvec3 sum(0);
    double sum_of_squares = 0;
    double error = 1;
    int paths = 0;
    while (paths % batch != 0 || (error > wanted_error && paths < most_paths)) {
      const Spectrum light =
          tracer.radiance({0, ground_m + row.at(9), 0}, direction_at(row[1], row[2]));
      dvec3 xyz(0);
      for (int i = 0; i < bins; ++i) {
        xyz += 6830 * light[i] * spectra[i][1] * dvec3(spectra[i][3], spectra[i][4], spectra[i][5]);
      }
      sum += xyz;
      sum_of_squares += xyz.y * xyz.y;
      error = std::sqrt(std::max(sum_of_squares / (sum.y * sum.y) - 1.0 / ++paths, 0.0));
    }
    for (int i = 0; i < 10; ++i) std::printf("%g,", row[i]);
    std::printf("%.5g,%.5g,%.5g,%.4f\n", sum.x / paths, sum.y / paths, sum.z / paths, error);
    std::fflush(stdout);
  }
}
