#include "layers/block/puffs.hpp"

#include <algorithm>

#include "support/random.hpp"

namespace skybake::block {
namespace {

constexpr double smallest_radius = 0.9;

dvec3 room_of(const Shape& shape) { return dvec3(shape.cells) / 2.0 - detail_reach; }

// Braces fix the order of the draws, which a call's arguments would not.
dvec3 within_ball(Random& random) {
  for (;;) {
    const dvec3 point{random.uniform(-1, 1), random.uniform(-1, 1), random.uniform(-1, 1)};
    if (glm::dot(point, point) < 1) return point;
  }
}

// Shrinks and moves a puff until it is within the walls. Heaps may sink through the floor, which
// cuts their bases flat.
Puff fitted(Puff puff, const Shape& shape) {
  const dvec3 room = room_of(shape);
  puff.radius = std::min({puff.radius, room.x, room.y, room.z});
  const dvec3 highest = room - puff.radius;
  dvec3 lowest = -highest;
  if (shape.form == Form::heaps) lowest.y = -room.y;
  puff.centre = glm::clamp(puff.centre, lowest, highest);
  return puff;
}

// A cone of thermals that leans a little, and is tallest off its middle.
void add_heap(std::vector<Puff>& puffs, const dvec3& foot, double width, double height,
              Random& random) {
  const dvec3 lean = within_ball(random) * dvec3(0.5 * width, 0, 0.5 * width);
  const double size = std::min(height, 1.4 * width);
  const int count = 5 + int(11 * width * std::max(width, height) / (size * size));
  for (int i = 0; i < count; ++i) {
    const double rise = i < 2 ? 1 - 0.4 * i : std::pow(random.uniform(), 2);
    const double outward = (1 - 0.85 * rise) * std::sqrt(random.uniform());
    const double radius = size * random.uniform(0.22, 0.36) * (1.1 - 0.55 * outward);
    dvec3 centre = foot + lean * rise + direction_at(random.uniform(0, 360), 0) * width * outward;
    centre.y += glm::mix(0.0, height - 1.2 * radius, rise);
    puffs.push_back({centre, radius});
    // No thermal floats free: each stands on a wider one.
    for (Puff below = puffs.back(); below.centre.y - foot.y > 0.7 * below.radius;) {
      below.centre += (within_ball(random) * dvec3(0.7, 0, 0.7) - dvec3(0, 0.9, 0)) * below.radius;
      below.radius *= 1.08;
      puffs.push_back(below);
    }
  }
}

/// Which cells of the floor lie under a puff.
class Floor {
 public:
  explicit Floor(const ivec3& cells)
      : size_(cells.x, cells.z), covered_(std::size_t(cells.x) * cells.z) {}

  double covered_share() const { return count_ / double(covered_.size()); }
  bool is_covered(const dvec3& at) const { return covered_[index_of(cell_under(at))]; }

  void cover(const Puff& puff) {
    const ivec2 from = cell_under(puff.centre - puff.radius);
    const ivec2 to = cell_under(puff.centre + puff.radius);
    for (ivec2 cell = from; cell.y <= to.y; ++cell.y) {
      for (cell.x = from.x; cell.x <= to.x; ++cell.x) {
        const dvec2 middle = dvec2(cell) - dvec2(size_ - 1) / 2.0;
        if (glm::distance(middle, dvec2(puff.centre.x, puff.centre.z)) > puff.radius - 0.3)
          continue;
        if (!covered_[index_of(cell)]) ++count_;
        covered_[index_of(cell)] = true;
      }
    }
  }

 private:
  ivec2 cell_under(const dvec3& at) const {
    return glm::clamp(ivec2(dvec2(at.x, at.z) + dvec2(size_) / 2.0), ivec2(0), size_ - 1);
  }
  std::size_t index_of(const ivec2& cell) const { return cell.y * size_.x + cell.x; }

  ivec2 size_;
  std::vector<bool> covered_;
  int count_ = 0;
};

// The largest heaps come first and stand near the middle; scraps fill in around them.
std::vector<Puff> heaps(const Shape& shape, Random& random) {
  const dvec3 room = room_of(shape);
  const double widest =
      std::min({std::max(2.1 * room.y, 8.0), 0.62 * room.x + 1, 0.62 * room.z + 1});
  const double share_each = widest * widest / (room.x * room.z);
  std::vector<Puff> puffs;
  Floor floor(shape.cells);
  for (int count = 0; floor.covered_share() < shape.coverage && count * share_each < 24; ++count) {
    const double done = count * share_each * 0.3 / shape.coverage;
    const double stature = (0.2 + 0.8 / (1 + 1.3 * done * done)) * random.uniform(0.8, 1);
    const double width = widest * std::pow(stature, 0.8);
    // A sparse field is round; a full one reaches into the corners.
    const double reach = std::min(0.4 + 2 * done, 0.9 + 0.7 * shape.coverage);
    dvec3 foot;
    for (int attempt = 0; attempt == 0 || (attempt < 12 && floor.is_covered(foot)); ++attempt) {
      const dvec3 bearing = direction_at(random.uniform(0, 360), 0);
      foot = glm::clamp(bearing * reach * std::sqrt(random.uniform()), -1.0, 1.0) *
             glm::max(room - width, 0.0);
    }
    foot.y = -room.y;
    const std::size_t first = puffs.size();
    const double height = std::min(2 * room.y, 5 * widest) * std::pow(stature, 1.3);
    add_heap(puffs, foot, width, std::max(height, 2.5), random);
    for (std::size_t i = first; i < puffs.size(); ++i) floor.cover(fitted(puffs[i], shape));
  }
  return puffs;
}

// It widens as it rises, and bends toward +X as if in a wind.
std::vector<Puff> plume(const Shape& shape, Random& random) {
  const dvec3 room = room_of(shape);
  const double widest = std::min({room.x, room.y, room.z}) * (0.4 + 0.55 * shape.coverage);
  const dvec3 span = room - 1.3 * widest;
  const auto axis = [&](double along) {
    return dvec3(std::max(span.x, 0.0) * (2 * std::pow(along, 1.8) - 1),
                 glm::mix(-room.y, span.y, std::sin(along * 1.3) / std::sin(1.3)), 0);
  };
  std::vector<Puff> puffs;
  for (double along = 0; along < 1;) {
    const double width = std::max(widest * (0.06 + 0.94 * along), smallest_radius);
    const dvec3 centre = axis(along) + within_ball(random) * 0.85 * width;
    puffs.push_back({centre, width * random.uniform(0.4, 0.75)});
    along += 0.0013 * width / std::max(glm::distance(axis(along + 0.01), axis(along)), 1e-3);
  }
  return puffs;
}

}  // namespace

std::vector<Puff> grow_puffs(const Shape& shape) {
  Random random(shape.seed);
  std::vector<Puff> puffs = shape.form == Form::heaps ? heaps(shape, random) : plume(shape, random);
  for (Puff& puff : puffs) puff = fitted(puff, shape);
  const dvec3 buoyancy(0, shape.form == Form::heaps ? 0.35 : 0, 0);
  // Smaller lobes than two generations give are left to the detail.
  for (std::size_t first = 0, generation = 0; generation < 2; ++generation) {
    const std::size_t end = puffs.size();
    for (; first < end; ++first) {
      const Puff parent = puffs[first];
      for (int i = 0; i < 9; ++i) {
        const double radius = parent.radius * random.uniform(0.25, 0.55);
        if (radius < smallest_radius) continue;
        const dvec3 outward = glm::normalize(within_ball(random) + buoyancy);
        const double sunk = radius * random.uniform(0.1, 0.6);
        puffs.push_back(fitted({parent.centre + outward * (parent.radius - sunk), radius}, shape));
      }
    }
  }
  return puffs;
}

}  // namespace skybake::block
