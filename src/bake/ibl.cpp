#include "bake/ibl.hpp"

#include <algorithm>
#include <bit>

#include "bake/convolver.hpp"
#include "bake/cube_grid.hpp"
#include "support/parallel.hpp"

namespace skybake {
namespace {

struct Projected {
  std::array<Color, 9> sums{};
  double solid_angle = 0;
};

/// One row of every face, onto the nine basis functions.
Projected projected_row(const Cube& radiance, const FaceSet& faces, int y) {
  const int side = radiance[0].width();
  Projected row;
  for (int x = 0; x < side; ++x) {
    const double solid_angle = texel_solid_angle(x, y, side);
    const dvec3 in_face = direction_in_face(x, y, side);
    for (std::size_t face = 0; face < faces.size(); ++face) {
      const dvec3 to = faces[face].axes * in_face;
      const std::array<double, 9> basis{1,
                                        to.y,
                                        to.z,
                                        to.x,
                                        to.x * to.y,
                                        to.y * to.z,
                                        3 * to.z * to.z - 1,
                                        to.x * to.z,
                                        to.x * to.x - to.y * to.y};
      const auto* color = radiance[face].pixel<float>(x, y);
      const Color energy = solid_angle * Color(color[0], color[1], color[2]);
      for (std::size_t i = 0; i < basis.size(); ++i) row.sums[i] += basis[i] * energy;
      row.solid_angle += solid_angle;
    }
  }
  return row;
}

}  // namespace

std::vector<double> specular_roughness(const Target& target, int side_px) {
  const int last_px = side_px >= 2 * target.last_specular_px ? target.last_specular_px : 1;
  const int last = int(std::bit_width(unsigned(side_px / last_px))) - 1;
  std::vector<double> levels{0};
  for (int level = 1; level <= last; ++level) {
    const double share = double(level) / last;
    switch (target.roughness_mapping) {
      case RoughnessMapping::linear:
        levels.push_back(share);
        break;
      case RoughnessMapping::quadratic:
        levels.push_back(1 - std::sqrt(1 - share));
        break;
      case RoughnessMapping::logarithmic:
        levels.push_back(std::min(std::sqrt(std::exp2(level / 0.8) / side_px), 1.0));
        break;
    }
  }
  return levels;
}

FilteredSky prefilter(Cube radiance, const Target& target) {
  const int side = radiance[0].width();
  const std::vector<double> roughness = specular_roughness(target, side);
  const Convolver convolver(radiance);
  FilteredSky sky{.irradiance = convolver.filtered(irradiance_px, 1)};
  sky.specular.push_back(std::move(radiance));
  for (std::size_t level = 1; level < roughness.size(); ++level) {
    sky.specular.push_back(convolver.filtered(side >> level, roughness[level] * roughness[level]));
  }
  return sky;
}

std::array<Color, 9> irradiance_harmonics(const Cube& radiance, const FaceSet& faces) {
  const int side = radiance[0].width();
  // Summed in order, so that the count of cores changes nothing.
  std::vector<Projected> rows(side);
  parallel_for(side, [&](int y) { rows[y] = projected_row(radiance, faces, y); });
  std::array<Color, 9> sums{};
  double sphere = 0;
  for (const Projected& row : rows) {
    for (std::size_t i = 0; i < sums.size(); ++i) sums[i] += row.sums[i];
    sphere += row.solid_angle;
  }
  // The cosine lobe's gain in each band (1, 2/3, 1/4) over the mean square of each basis function.
  constexpr std::array<double, 9> gains{1,        2,        2,        2,        15 / 4.0,
                                        15 / 4.0, 5 / 16.0, 15 / 4.0, 15 / 16.0};
  for (std::size_t i = 0; i < sums.size(); ++i) sums[i] *= gains[i] / sphere;
  return sums;
}

}  // namespace skybake
