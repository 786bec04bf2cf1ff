#pragma once

#include <vector>

#include "support/math.hpp"

// The shape of a cloud block. Lengths are in cells, from the block's centre.
namespace skybake::block {

enum class Form { heaps, plume };

/// Without padding, so that it can be a cache key.
struct Shape {
  ivec3 cells;
  Form form;
  unsigned seed;
  float coverage;
};

struct Puff {
  dvec3 centre;
  double radius;
};

/// What the shaders' detail may add to the shape. Puffs stay this far from the walls.
inline constexpr double detail_reach = 1.25;

/// Large spheres that bear smaller ones, as the thermals of a cumulus do.
std::vector<Puff> grow_puffs(const Shape& shape);

}  // namespace skybake::block
