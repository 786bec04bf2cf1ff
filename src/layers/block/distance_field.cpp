#include "layers/block/distance_field.hpp"

#include <algorithm>

#include "support/parallel.hpp"

namespace skybake::block {
namespace {

constexpr float farthest = 7;
constexpr float voxel = 1.0F / voxels_per_cell;

dvec3 in_voxels(const dvec3& point, const ivec3& size) {
  return point / double(voxel) + dvec3(size - 1) / 2.0;
}

// A puff that lies wholly within an earlier one changes no distance.
bool is_buried(const Puff& puff, const ivec3& size, const std::vector<float>& field) {
  const ivec3 at = glm::clamp(ivec3(glm::round(in_voxels(puff.centre, size))), ivec3(0), size - 1);
  return field[(std::size_t(at.z) * size.y + at.y) * size.x + at.x] < -puff.radius - voxel;
}

// Lowers the distances in the slice `z` to those of a puff.
void add_puff(const Puff& puff, const ivec3& size, int z, float* slice) {
  const glm::vec3 centre = in_voxels(puff.centre, size);
  const auto radius = float(puff.radius);
  // A small puff lies on a larger one, whose distance serves farther out.
  const float reach = (radius + std::min(2 * radius + 1, farthest)) / voxel;
  if (std::abs(float(z) - centre.z) > reach) return;
  const ivec3 from = glm::max(ivec3(glm::ceil(centre - reach)), 0);
  const ivec3 to = glm::min(ivec3(centre + reach) + 1, size);
  for (int y = from.y; y < to.y; ++y) {
    const glm::vec2 off(float(y) - centre.y, float(z) - centre.z);
    const float off_squared = glm::dot(off, off);
    if (off_squared > reach * reach) continue;
    float* const row = slice + std::ptrdiff_t(y) * size.x;
    for (int x = from.x; x < to.x; ++x) {
      const float along = float(x) - centre.x;
      row[x] = std::min(row[x], std::sqrt(along * along + off_squared) * voxel - radius);
    }
  }
}

void cut_floor(const ivec3& size, float* slice) {
  for (int y = 0; y < size.y; ++y) {
    const auto below_floor = float(detail_reach - (y + 0.5) * voxel);
    for (int x = 0; x < size.x; ++x, ++slice) {
      // A maximum, with the corner rounded.
      const float overlap = std::max(1.5F - std::abs(*slice - below_floor), 0.0F);
      *slice = std::max(*slice, below_floor) + overlap * overlap / 6;
    }
  }
}

}  // namespace

std::vector<float> distance_field(const Shape& shape) {
  const ivec3 size = shape.cells * voxels_per_cell;
  const std::vector<Puff> puffs = grow_puffs(shape);
  std::vector<float> field(std::size_t(size.x) * size.y * size.z, farthest);
  const auto slice = [&](std::size_t z) { return &field[z * size.x * size.y]; };
  // Large puffs come first, and in a large block they bury most of the rest.
  for (std::size_t first = 0, end = 0; first < puffs.size(); first = end) {
    end = std::min(2 * first + 64, puffs.size());
    std::vector<Puff> batch;
    for (std::size_t i = first; i < end; ++i) {
      if (!is_buried(puffs[i], size, field)) batch.push_back(puffs[i]);
    }
    parallel_for(size.z, [&](std::size_t z) {
      for (const Puff& puff : batch) add_puff(puff, size, int(z), slice(z));
    });
  }
  if (shape.form == Form::heaps) {
    parallel_for(size.z, [&](std::size_t z) { cut_floor(size, slice(z)); });
  }
  return field;
}

}  // namespace skybake::block
