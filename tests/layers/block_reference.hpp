#pragma once

#include <vector>

#include "layers/block/distance_field.hpp"
#include "support/random.hpp"

namespace skybake::test {

/// A path tracer for a block's coarse shape, filled evenly with white droplets. Lengths are cells.
class BlockReference {
 public:
  BlockReference(const block::Shape& shape, double extinction)
      : half_size_(dvec3(shape.cells) / 2.0),
        size_(shape.cells * block::voxels_per_cell),
        field_(block::distance_field(shape)),
        extinction_(extinction) {}

  /// Along a ray from a point in the block, up to `enough`.
  double depth(dvec3 at, const dvec3& direction, double enough = 1e9) const {
    const double step = 0.25;
    double sum = 0;
    for (at += direction * step / 2.0; holds(at) && sum < enough; at += direction * step) {
      if (is_cloud(at)) sum += extinction_ * step;
    }
    return sum;
  }

  /// One estimate of the radiance that a sun of irradiance 1 gives along such a ray.
  double sunlight(dvec3 at, dvec3 direction, const dvec3& sun, Random& random) const {
    const double g = 0.85;
    double radiance = 0;
    for (;;) {
      at -= direction * std::log(1 - random.uniform()) / extinction_;
      if (!holds(at)) return radiance;
      if (!is_cloud(at)) continue;
      radiance += std::exp(-depth(at, sun, 8)) * (1 - g * g) /
                  (4 * pi * std::pow(1 + g * g - 2 * g * glm::dot(direction, sun), 1.5));
      const double ratio = (1 - g * g) / (1 + g * random.uniform(-1, 1));
      const double cosine = (1 + g * g - ratio * ratio) / (2 * g);
      const dvec3 side = glm::normalize(glm::cross(direction, dvec3(0.36, 0.48, 0.8)));
      const double turn = random.uniform(0, 2 * pi);
      direction = direction * cosine +
                  (side * std::cos(turn) + glm::cross(direction, side) * std::sin(turn)) *
                      std::sqrt(std::fmax(1 - cosine * cosine, 0));
    }
  }

 private:
  bool holds(const dvec3& at) const { return glm::all(glm::lessThan(glm::abs(at), half_size_)); }
  bool is_cloud(const dvec3& at) const {
    const ivec3 voxel =
        glm::min(ivec3((at + half_size_) * double(block::voxels_per_cell)), size_ - 1);
    return field_[(voxel.z * size_.y + voxel.y) * size_.x + voxel.x] < 0;
  }

  dvec3 half_size_;
  ivec3 size_;
  std::vector<float> field_;
  double extinction_;
};

}  // namespace skybake::test
