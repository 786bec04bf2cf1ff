#pragma once

#include <filesystem>
#include <vector>

#include "support/color.hpp"

// Stars lie in galactic axes: x to the Milky Way's centre, z to its north pole.
namespace skybake {

struct Star {
  dvec3 direction;
  double magnitude = 0;
  double color_index = 0;  ///< B-V.
  bool is_in_milky_way = false;
};

/// The `count` brightest stars of an invented sky. A larger count only adds fainter ones.
std::vector<Star> invented_stars(int count, unsigned seed);

/// The stars that the eye can see, brightest first, from a file in Xplanet's form: a line holds
/// declination in degrees, right ascension in hours and magnitude. Throws InputError.
std::vector<Star> catalogued_stars(const std::filesystem::path& path);

/// The grain of the Milky Way: stars too faint for the eye, along the band and in clusters.
std::vector<Star> milky_way_stars(unsigned seed, bool has_clusters);

/// Of unit luminance, and white for a black body of 6500 K.
Color star_color(double color_index);

/// From ICRS axes.
dmat3 equatorial_to_galactic();

}  // namespace skybake
