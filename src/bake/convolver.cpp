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
  const FaceSet& faces = raw_faces();
  Level level{side, std::vector<Group>(std::size_t(6) * side * side)};
  parallel_for(side, [&](int y) {
    for (int x = 0; x < side; ++x) {
      const float solid_angle = texel_solid_angle(x, y, side);
      const dvec3 in_face = direction_in_face(x, y, side);
      for (int face = 0; face < 6; ++face) {
        const auto* color = radiance[face].pixel<float>(x, y);
        const vec3 direction = faces[face].axes * in_face;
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
  parallel_for(6, [&](int face) {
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
  });
  for (Group& group : level.groups) {
    group.direction /= group.solid_angle;
    if (brightness(group) > 0) group.bright_direction /= brightness(group);
  }
  return level;
}

using Lanes = std::array<float, block_texels>;
using VectorLanes = std::array<Lanes, 3>;

/// The radiance of `groups` under the lobe round each of `normals`.
#ifdef __x86_64__
// Twice the lanes give the same bits, since AVX2 does not fuse a multiplication with an addition.
[[gnu::target_clones("avx2", "default")]]
#endif
VectorLanes
weighted_means(const std::vector<const Group*>& groups, const VectorLanes& normals, float alpha) {
  // D(h) (n.l) but for a constant, since the half vector has (n.h)^2 = (1 + n.l) / 2.
  const float squared = alpha * alpha;
  const auto lobe = [&](const vec3& light, int i) {
    const float cosine =
        normals[0][i] * light.x + normals[1][i] * light.y + normals[2][i] * light.z;
    const float spread = (1 + squared) + (squared - 1) * cosine;
    return (cosine + std::abs(cosine)) * squared / (spread * spread);
  };
  VectorLanes sums{};
  Lanes weights{};
  for (const Group* const group : groups) {
    for (int i = 0; i < block_texels; ++i) {
      const float weight = lobe(group->bright_direction, i);
      sums[0][i] += weight * group->energy.r;
      sums[1][i] += weight * group->energy.g;
      sums[2][i] += weight * group->energy.b;
      weights[i] += lobe(group->direction, i) * group->solid_angle;
    }
  }
  VectorLanes means;
  for (int c = 0; c < 3; ++c) {
    for (int i = 0; i < block_texels; ++i) means[c][i] = sums[c][i] / weights[i];
  }
  return means;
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
    for (int each = 0; each < 6; ++each) visit(int(levels.size()) - 1, each, {0, 0});
  }

  void store(Image& face) const {
    const VectorLanes means = weighted_means(seen_, normals_, alpha_);
    for (int i = 0; i < block_texels; ++i) {
      const ivec2 texel = texel_of(i);
      if (std::max(texel.x, texel.y) >= face.width()) continue;
      for (int c = 0; c < 3; ++c) face.pixel<float>(texel.x, texel.y)[c] = means[c][i];
    }
  }

 private:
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

  /// Takes the groups, up to four, that make up the one at `parent` in the level above.
  void visit(int depth, int face, ivec2 parent) {
    const Level& level = levels_[depth];
    const Reach reach = reach_[depth];
    const ivec2 end = glm::min(2 * parent + 2, level.side);
    for (int y = 2 * parent.y; y < end.y; ++y) {
      for (int x = 2 * parent.x; x < end.x; ++x) {
        const Group& group = level.groups[level.index(face, x, y)];
        const vec3 offset = group.direction - centre_;
        const float distance_squared = glm::dot(offset, offset);
        if (distance_squared > reach.horizon) continue;
        if (depth > 0 && (distance_squared < reach.near || brightness(group) > most_brightness_)) {
          visit(depth - 1, face, {x, y});
        } else {
          seen_.push_back(&group);
        }
      }
    }
  }

  const std::vector<Level>& levels_;
  float alpha_;
  ivec2 origin_;
  vec3 centre_{0};
  std::array<Reach, 16> reach_{};  ///< For each level.
  float most_brightness_ = 0;
  VectorLanes normals_{};
  std::vector<const Group*> seen_;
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
