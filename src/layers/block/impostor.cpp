#include "layers/block/impostor.hpp"

namespace skybake::block {
namespace {

constexpr double nearest_in_radii = 1.3;
constexpr double texels_per_pixel = 1.25;  // Makes up for the blur of resampling.
constexpr double most_texels_a_side = 4096;
constexpr double most_texels = 3e6;

double snapped_by_ratio(double value, double step) {
  return std::exp(step * std::round(std::log(value) / step));
}

}  // namespace

dvec3 snapped(const dvec3& direction, double step_rad) {
  return glm::normalize(dvec3(ivec3(glm::round(direction / step_rad))));
}

std::optional<Impostor> impostor_for(const dvec3& eye, const dvec3& half_size, double step_rad,
                                     double pixel_rad) {
  if (glm::length(eye) < nearest_in_radii * glm::length(half_size)) return std::nullopt;
  const dvec3 forward = -snapped(glm::normalize(eye), step_rad);
  const dvec3 right = glm::normalize(
      glm::cross(forward, std::abs(forward.y) < 0.99 ? dvec3(0, 1, 0) : dvec3(1, 0, 0)));
  Impostor impostor{.eye = -forward * snapped_by_ratio(glm::length(eye), 2 * step_rad),
                    .axes = {right, glm::cross(right, forward), forward},
                    .pixel_rad = snapped_by_ratio(pixel_rad, 0.1)};

  dvec2 low(0);
  dvec2 high(0);
  for (int corner = 0; corner < 8; ++corner) {
    const dvec3 side = 2.0 * dvec3(corner & 1, corner >> 1 & 1, corner >> 2) - 1.0;
    const dvec3 seen = (side * half_size - impostor.eye) * impostor.axes;
    low = glm::min(low, dvec2(seen) / seen.z);
    high = glm::max(high, dvec2(seen) / seen.z);
  }
  // A clear border, which rays that pass the block by are clamped to.
  const double texel = impostor.pixel_rad / texels_per_pixel;
  const dvec2 texels = glm::ceil((high - low) / texel) + 2.0;
  if (std::fmax(texels.x, texels.y) > most_texels_a_side || texels.x * texels.y > most_texels) {
    return std::nullopt;
  }
  impostor.corner = low - texel;
  impostor.span = texels * texel;
  impostor.size = texels;
  return impostor;
}

}  // namespace skybake::block
