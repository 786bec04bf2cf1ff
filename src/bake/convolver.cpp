#include "bake/convolver.hpp"

#include <algorithm>

#include "bake/cube_grid.hpp"
#include "support/interrupt.hpp"
#include "support/parallel.hpp"

namespace skybake {
namespace {

using glm::vec3;
using Group = Convolver::Group;
using Level = Convolver::Level;

// A group may be this wide, relative to the angle over which the lobe changes where it lies.
// A narrow lobe has little weight in its groups, which may therefore be coarser.
float widest_group(float alpha) { return alpha < 0.03F ? 0.5F : 0.38F; }
// And it may hold this share of the sky's energy, so that a sun keeps its shape.
constexpr float brightest_group = 1.0F / 64;
constexpr int block_side = 4;
constexpr int block_texels = block_side * block_side;

float brightness(const Group& group) { return group.energy.r + group.energy.g + group.energy.b; }

// Each face set is the raw one turned or mirrored, so the raw one's angles serve for all.
Level single_texels(const Cube& radiance) {
  const int side = radiance[0].width();
  Level level{side, std::vector<Group>(std::size_t(6) * side * side)};
  parallel_for(6, [&](int face) {
    for (int y = 0; y < side; ++y) {
      for (int x = 0; x < side; ++x) {
        const auto* color = radiance[face].pixel<float>(x, y);
        const vec3 direction = texel_direction(raw_faces()[face], x, y, side);
        const float solid_angle = texel_solid_angle(x, y, side);
        level.groups[level.index(face, x, y)] = {direction, solid_angle, direction,
                                                 solid_angle * vec3(color[0], color[1], color[2])};
      }
    }
  });
  return level;
}

Level grouped(const Level& finer) {
  Level level{(finer.side + 1) / 2};
  level.groups.resize(level.index(6, 0, 0));
  for (int face = 0; face < 6; ++face) {
    for (int y = 0; y < finer.side; ++y) {
      for (int x = 0; x < finer.side; ++x) {
        const Group& part = finer.groups[finer.index(face, x, y)];
        Group& group = level.groups[level.index(face, x / 2, y / 2)];
        group.direction += part.direction * part.solid_angle;
        group.solid_angle += part.solid_angle;
        group.bright_direction += part.bright_direction * brightness(part);
        group.energy += part.energy;
      }
    }
  }
  for (Group& group : level.groups) {
    group.direction /= group.solid_angle;
    if (brightness(group) > 0) group.bright_direction /= brightness(group);
  }
  return level;
}

/// Neighbouring texels of the result. They share one walk of the tree, and their sums vectorise.
class Block {
 public:
  Block(const std::vector<Level>& levels, float alpha, const Face& face, ivec2 origin, int side)
      : levels_(levels), alpha_(alpha), origin_(origin) {
    for (int i = 0; i < block_texels; ++i) {
      const ivec2 texel = glm::min(texel_of(i), side - 1);
      const vec3 normal = texel_direction(face, texel.x, texel.y, side);
      for (int axis = 0; axis < 3; ++axis) normals_[axis][i] = normal[axis];
      centre_ += normal;
    }
    centre_ = glm::normalize(centre_);
    float radius = 0;
    for (int i = 0; i < block_texels; ++i) {
      const vec3 normal(normals_[0][i], normals_[1][i], normals_[2][i]);
      radius = std::max(radius, glm::distance(normal, centre_));
    }
    for (const Group& whole : levels.back().groups)
      most_brightness_ += brightest_group * brightness(whole);
    for (std::size_t depth = 0; depth < levels.size(); ++depth) {
      reach_.at(depth) = reach_of(float(2 << depth) / float(levels[0].side), radius);
    }
    for (int each = 0; each < 6; ++each) visit(int(levels.size()) - 1, each, 0, 0);
  }

  void store(Image& face) const {
    for (int i = 0; i < block_texels; ++i) {
      const ivec2 texel = texel_of(i);
      if (std::max(texel.x, texel.y) >= face.width()) continue;
      for (int c = 0; c < 3; ++c)
        face.pixel<float>(texel.x, texel.y)[c] = sums_[c][i] / weights_[i];
    }
  }

 private:
  using Lanes = std::array<float, block_texels>;

  ivec2 texel_of(int i) const { return origin_ + ivec2(i % block_side, i / block_side); }

  /// Squared distances from the block's centre.
  struct Reach {
    float near = 0;     ///< Within it, a group is too wide to count as one.
    float horizon = 0;  ///< Beyond it, a group lights no texel of the block.
  };

  Reach reach_of(float group_width, float block_radius) const {
    const float margin = block_radius + group_width / 2;
    const float horizon = std::numbers::sqrt2_v<float> + margin + group_width / 2;
    // The lobe changes over the angle hypot(gap, 2 alpha). A wide one ends in a kink.
    const float least_angle = group_width / widest_group(alpha_);
    const float gap_squared = least_angle * least_angle - 4 * alpha_ * alpha_;
    float near = gap_squared > 0 ? margin + std::sqrt(gap_squared) : 0;
    if (group_width > 0.04F + 0.04F / alpha_) near = horizon;
    return {near * near, horizon * horizon};
  }

  void visit(int depth, int face, int x, int y) {
    const Level& level = levels_[depth];
    const Group& group = level.groups[level.index(face, x, y)];
    const vec3 offset = group.direction - centre_;
    const float distance_squared = glm::dot(offset, offset);
    if (distance_squared > reach_[depth].horizon) return;
    if (depth == 0 ||
        (distance_squared >= reach_[depth].near && brightness(group) <= most_brightness_)) {
      return add(group);
    }
    const int finer_side = levels_[depth - 1].side;
    for (int row = 2 * y; row < std::min(2 * y + 2, finer_side); ++row) {
      for (int column = 2 * x; column < std::min(2 * x + 2, finer_side); ++column) {
        visit(depth - 1, face, column, row);
      }
    }
  }

  void add(const Group group) {
    // D(h) (n.l) but for a constant, since the half vector has (n.h)^2 = (1 + n.l) / 2.
    const float squared = alpha_ * alpha_;
    const auto lobe = [&](const vec3& light, int i) {
      const float cosine =
          normals_[0][i] * light.x + normals_[1][i] * light.y + normals_[2][i] * light.z;
      const float spread = (1 + squared) + (squared - 1) * cosine;
      return (cosine + std::abs(cosine)) * squared / (spread * spread);
    };
    for (int i = 0; i < block_texels; ++i) {
      const float weight = lobe(group.bright_direction, i);
      sums_[0][i] += weight * group.energy.r;
      sums_[1][i] += weight * group.energy.g;
      sums_[2][i] += weight * group.energy.b;
      weights_[i] += lobe(group.direction, i) * group.solid_angle;
    }
  }

  const std::vector<Level>& levels_;
  float alpha_;
  ivec2 origin_;
  vec3 centre_{0};
  std::array<Reach, 16> reach_{};  ///< For each level.
  float most_brightness_ = 0;
  std::array<Lanes, 3> normals_{};
  std::array<Lanes, 3> sums_{};
  Lanes weights_{};
};

}  // namespace

Convolver::Convolver(const Cube& radiance) {
  levels_.push_back(single_texels(radiance));
  while (levels_.back().side > 1) levels_.push_back(grouped(levels_.back()));
}

Cube Convolver::filtered(int side, double alpha) const {
  // A lobe narrower than the result's texels would let a sun fall between them.
  const auto sampled_alpha = float(std::max(alpha, 1.0 / side));
  const int rows = (side + block_side - 1) / block_side;
  Cube cube;
  cube.fill(Image(side, side, 3, SampleType::f32));
  parallel_for(std::size_t(6) * rows, [&](int index) {
    throw_if_interrupted();
    const int face = index / rows;
    for (int x = 0; x < side; x += block_side) {
      const ivec2 origin(x, index % rows * block_side);
      Block(levels_, sampled_alpha, raw_faces()[face], origin, side).store(cube[face]);
    }
  });
  return cube;
}

}  // namespace skybake
