#include "bake/overflow.hpp"

#include <algorithm>
#include <map>
#include <queue>
#include <unordered_set>
#include <vector>

#include "bake/cube_grid.hpp"
#include "support/color.hpp"

namespace skybake {
namespace {

constexpr float largest_half = 65504;

bool overflows(const float* color) {
  return std::max({color[0], color[1], color[2]}) > largest_half;
}

// Each face set is the raw one turned or mirrored, so all have the same neighbours and angles.
class Spreader {
 public:
  explicit Spreader(BandedCube& cube) : cube_(cube), side_(cube[0].width()) {}

  /// Returns false if the whole sky is full, and nothing more can be kept.
  bool spread_around(ivec3 seed) {
    if (!overflows(at(seed))) return true;
    const dvec3 centre = take_excess(seed);
    // Hue is kept: the brightest channel decides how much of the excess a texel has room for.
    const Color hue = excess_ / brightest_channel(excess_);
    double left = brightest_channel(excess_);
    flood(texel_toward(centre), centre, [&](ivec3 texel) {
      if (left <= 0) return false;
      float* const color = at(texel);
      const double solid_angle = texel_solid_angle(texel.x, texel.y, side_);
      double added = left / solid_angle;
      for (int c = 0; c < 3; ++c) {
        if (hue[c] > 0) added = std::min(added, std::max(ceiling - color[c], 0.0) / hue[c]);
      }
      for (int c = 0; c < 3; ++c) color[c] += added * hue[c];
      left = added < left / solid_angle ? left - added * solid_angle : 0;
      return true;
    });
    return left <= 0;
  }

  /// Puts the changes into the cube, less whatever found no room.
  void store() {
    for (auto& [place, row] : rows_) {
      for (float& sample : row.samples<float>()) sample = std::min(sample, largest_half);
      cube_[place.first].set_rows(place.second, row);
    }
  }

 private:
  static constexpr double ceiling = 65472;  // One step lower, which leaves room for rounding.

  float* at(ivec3 texel) {
    const auto [row, is_new] = rows_.try_emplace({texel.z, texel.y});
    if (is_new) row->second = cube_[texel.z].rows(texel.y, 1);
    return row->second.pixel<float>(texel.x, 0);
  }

  dvec3 direction_of(ivec3 texel) const {
    return texel_direction(raw_faces()[texel.z], texel.x, texel.y, side_);
  }

  ivec3 texel_toward(const dvec3& direction) const {
    const auto face = std::ranges::max_element(
        raw_faces(), {}, [&](const Face& each) { return glm::dot(each.axes[2], direction); });
    const dvec3 local = direction * face->axes;
    const ivec2 texel((dvec2(local) / local.z + 1.0) / 2.0 * double(side_));
    return {glm::clamp(texel, 0, side_ - 1), face - raw_faces().begin()};
  }

  /// Visits texels that join `start`, nearest to `centre` first, while `visit` returns true.
  template <class Visit>
  void flood(ivec3 start, const dvec3& centre, const Visit& visit) const {
    std::priority_queue<std::pair<double, std::array<int, 3>>> frontier;
    std::unordered_set<std::size_t> seen;
    const auto reach = [&](ivec3 texel) {
      if (!seen.insert((std::size_t(texel.z) * side_ + texel.y) * side_ + texel.x).second) return;
      frontier.push({glm::dot(direction_of(texel), centre), {texel.x, texel.y, texel.z}});
    };
    for (reach(start); !frontier.empty();) {
      const auto [x, y, face] = frontier.top().second;
      frontier.pop();
      if (!visit(ivec3(x, y, face))) continue;
      for (const ivec2 step : {ivec2(1, 0), ivec2(-1, 0), ivec2(0, 1), ivec2(0, -1)}) {
        reach(texel_toward(direction_of({x + step.x, y + step.y, face})));
      }
    }
  }

  /// Cuts the patch that overflows around `seed` down, and returns the middle of what was cut.
  dvec3 take_excess(ivec3 seed) {
    excess_ = Color(0);
    dvec3 centre = direction_of(seed) * 1e-20;
    flood(seed, direction_of(seed), [&](ivec3 texel) {
      if (!overflows(at(texel))) return false;
      float* const color = at(texel);
      const Color held(color[0], color[1], color[2]);
      const Color kept = held * (ceiling / brightest_channel(held));
      const Color cut = (held - kept) * texel_solid_angle(texel.x, texel.y, side_);
      excess_ += cut;
      centre += direction_of(texel) * brightest_channel(cut);
      for (int c = 0; c < 3; ++c) color[c] = kept[c];
      return true;
    });
    return glm::normalize(centre);
  }

  BandedCube& cube_;
  std::map<std::pair<int, int>, Image> rows_;  ///< Those that were touched, by face and row.
  int side_;
  Color excess_{0};  ///< Radiance times solid angle.
};

}  // namespace

void spread_overflow(BandedCube& cube) {
  Spreader spreader(cube);
  bool has_room = true;
  for (int face = 0; face < 6; ++face) {
    cube[face].for_each_band([&](const Image& band, int first_row) {
      for (int y = 0; y < band.height(); ++y) {
        const auto* color = band.pixel<float>(0, y);
        for (int x = 0; x < band.width() && has_room; ++x, color += band.channels()) {
          if (overflows(color)) has_room = spreader.spread_around({x, first_row + y, face});
        }
      }
    });
  }
  spreader.store();
}

}  // namespace skybake
