#include "layers/space/star_list.hpp"

#include <algorithm>
#include <iomanip>
#include <map>
#include <sstream>

#include "fields/plain_text.hpp"
#include "support/errors.hpp"
#include "support/files.hpp"
#include "support/random.hpp"

namespace skybake {
namespace {

dvec3 on_sphere(double longitude_rad, double sine_of_latitude) {
  const double across = std::sqrt(1 - sine_of_latitude * sine_of_latitude);
  return {across * std::cos(longitude_rad), across * std::sin(longitude_rad), sine_of_latitude};
}

// Nearly normal, with a standard deviation of 1.
double bell(Random& random) {
  double sum = 0;
  for (int i = 0; i < 3; ++i) sum += random.uniform(-1, 1);
  return sum;
}

// The naked-eye sky has two crowds: hot white stars, and orange giants.
double random_color_index(Random& random) {
  const bool is_giant = random.uniform() < 0.4;
  return is_giant ? 1.15 + 0.25 * bell(random) : std::max(0.15 + 0.25 * bell(random), -0.3);
}

// The catalogue has no colours. These are B-V of the stars whose colour people know, by their
// number in it (Hoffleit and Warren, "The Bright Star Catalogue", 1991).
double color_index_of(int number) {
  static const std::map<int, double> known{
      {2491, 0.0},   {2326, 0.15},  {5340, 1.23},  {5459, 0.71},  {5460, 0.88}, {7001, 0.0},
      {1708, 0.8},   {1713, -0.03}, {2943, 0.42},  {472, -0.16},  {2061, 1.85}, {5267, -0.23},
      {7557, 0.22},  {1457, 1.54},  {6134, 1.83},  {5056, -0.23}, {2990, 1.0},  {8728, 0.09},
      {7924, 0.09},  {4853, -0.23}, {4730, -0.24}, {3982, -0.11}, {4763, 1.59}, {1790, -0.22},
      {1903, -0.19}, {1948, -0.21}, {1852, -0.22}, {2004, -0.17}, {4301, 1.07}, {424, 0.6}};
  const auto found = known.find(number);
  return found == known.end() ? Random(number).uniform(0, 0.8) : found->second;
}

}  // namespace

std::vector<Star> invented_stars(int count, unsigned seed) {
  Random random(seed);
  std::vector<Star> stars;
  for (int rank = 0; rank < count; ++rank) {
    const double longitude = random.uniform(-pi, pi);
    const double anywhere = random.uniform(-1, 1);
    const bool is_in_disc = random.uniform() < 0.25;
    const double sine = is_in_disc ? 0.17 * bell(random) : anywhere;
    // Hipparcos counts 49, 511 and 4968 stars brighter than magnitudes 2, 4 and 6.
    const double magnitude = 2 + 2 * std::log10((rank + 1) / 50.0);
    stars.push_back({on_sphere(longitude, sine), magnitude, random_color_index(random)});
  }
  return stars;
}

std::vector<Star> catalogued_stars(const std::filesystem::path& path) {
  constexpr double faintest_magnitude = 6.5;
  std::vector<Star> stars;
  std::istringstream lines(plain_text(read_file(path), path.string()));
  std::string line;
  for (int line_number = 1; std::getline(lines, line); ++line_number) {
    std::istringstream words(line);
    if ((words >> std::ws).eof() || words.peek() == '#') continue;
    double declination_deg = 0;
    double ascension_h = 0;
    double magnitude = 0;
    if (!(words >> declination_deg >> ascension_h >> magnitude) || magnitude < -5 ||
        std::abs(declination_deg) > 90 || ascension_h < 0 || ascension_h > 24) {
      throw InputError(
          "{}:{}: not a star. Give declination in degrees, right ascension in hours and a "
          "magnitude of -5 or more.",
          path.string(), line_number);
    }
    if (magnitude > faintest_magnitude) continue;
    std::string name;
    int number = 0;
    words >> std::quoted(name) >> number;
    const dvec3 equatorial =
        on_sphere(ascension_h * pi / 12, std::sin(glm::radians(declination_deg)));
    stars.push_back({equatorial_to_galactic() * equatorial, magnitude, color_index_of(number)});
  }
  std::ranges::stable_sort(stars, {}, &Star::magnitude);
  return stars;
}

std::vector<Star> milky_way_stars(unsigned seed, bool has_clusters) {
  constexpr int band_stars = 50000;
  const int clusters = has_clusters ? 60 : 0;
  Random random(~seed);
  std::vector<Star> stars;
  for (int i = 0; i < band_stars; ++i) {
    const double anywhere = random.uniform(-pi, pi);
    const double longitude = i % 3 == 0 ? 0.7 * bell(random) : anywhere;
    const double sine = (i % 4 == 0 ? 0.3 : 0.11) * bell(random);
    const double magnitude = 7.8 + 2 * std::log10(random.uniform(0.1, 1));
    stars.push_back({on_sphere(longitude, sine), magnitude, random_color_index(random), true});
  }
  for (int i = 0; i < clusters; ++i) {
    const double longitude = random.uniform(-pi, pi);
    const dvec3 centre = on_sphere(longitude, 0.13 * bell(random));
    const double nearness = std::pow(random.uniform(), 3);
    const double color_index = i % 4 == 0 ? 0.9 : -0.1;
    for (int member = 0; member < 40; ++member) {
      const double spread_rad = (0.003 + 0.012 * nearness) * random.uniform(0.3, 1);
      const dvec3 offset{bell(random), bell(random), bell(random)};
      const double magnitude = 5.8 - 2 * nearness + 1.9 * std::log10(member + 1);
      stars.push_back({glm::normalize(centre + spread_rad * offset), magnitude, color_index, true});
    }
  }
  return stars;
}

Color star_color(double color_index) {
  // Ballesteros, "New insights into black bodies", 2012, equation 14.
  const double x = 0.92 * color_index;
  const double temperature_k = 4600 * (1 / (x + 1.7) + 1 / (x + 0.62));
  // Planck's law at the dominant wavelengths of the primaries.
  const Color second_constant_k = 14388.0 / Color(0.612, 0.549, 0.464);
  const Color color = (glm::exp(second_constant_k / 6500.0) - 1.0) /
                      (glm::exp(second_constant_k / temperature_k) - 1.0);
  return color / luminance(color);
}

dmat3 equatorial_to_galactic() {
  // The Hipparcos Catalogue (ESA, 1997), volume 1, equation 1.5.11.
  return {{-0.0548755604, 0.4941094279, -0.8676661490},
          {-0.8734370902, -0.4448296300, -0.1980763734},
          {-0.4838350155, 0.7469822445, 0.4559837762}};
}

}  // namespace skybake
