#include "fields/track.hpp"

#include <algorithm>
#include <array>

namespace skybake {
namespace {

using Index = std::size_t;

/// The stretches of track, each named by its first key, whose speeds make a spline's at a key.
struct Neighbours {
  Index before;
  Index after;
  bool is_at_rest = false;
};

Neighbours neighbours_of(const Track& track, Index key) {
  const Index last = track.times_s.size() - 1;
  if (key > 0 && key < last) return {key - 1, key};
  if (track.is_periodic && track.ease == Ease::spline) return {last - 1, 0};
  const Index only = key == 0 ? 0 : last - 1;
  return {only, only, track.ease == Ease::smooth};
}

double duration_s(const Track& track, Index stretch) {
  return track.times_s[stretch + 1] - track.times_s[stretch];
}

// The harmonic mean keeps a cubic between its keys (Fritsch and Butland, 1984), and so in range.
double blend_speeds(double before, double after) {
  return before * after > 0 ? 2 * before * after / (before + after) : 0;
}

double speed_at(const Track& track, Index key, Index column) {
  const auto speed = [&](Index stretch) {
    return (track.values[stretch + 1][column] - track.values[stretch][column]) /
           duration_s(track, stretch);
  };
  const Neighbours near = neighbours_of(track, key);
  return near.is_at_rest ? 0 : blend_speeds(speed(near.before), speed(near.after));
}

template <class Point, class Mix>
Point bezier(std::array<Point, 4> points, double share, Mix mix) {
  for (Index count = 3; count > 0; --count) {
    for (Index i = 0; i < count; ++i) points[i] = mix(points[i], points[i + 1], share);
  }
  return points[0];
}

double along_line(double from, double to, double share) { return std::lerp(from, to, share); }

double number_at(const Track& track, Index stretch, double share, Index column) {
  const double from = track.values[stretch][column];
  const double to = track.values[stretch + 1][column];
  if (track.ease == Ease::linear) return along_line(from, to, share);
  const double third_s = duration_s(track, stretch) / 3;
  return bezier<double>({from, from + third_s * speed_at(track, stretch, column),
                         to - third_s * speed_at(track, stretch + 1, column), to},
                        share, along_line);
}

dvec4 point_at(const Track& track, Index key) {
  const Numbers& row = track.values[key];
  return {row[0], row[1], row[2], row.size() == 4 ? row[3] : 0};
}

/// The tangent at `from` whose length is the arc to `to`.
dvec4 arc_toward(const dvec4& from, const dvec4& to) {
  const dvec4 across = to - glm::dot(from, to) * from;
  const double sine = glm::length(across);
  return sine < 1e-14 ? dvec4(0) : across * (std::atan2(sine, glm::dot(from, to)) / sine);
}

dvec4 follow_arc(const dvec4& from, const dvec4& arc) {
  const double angle = glm::length(arc);
  return angle == 0 ? from : glm::normalize(from * std::cos(angle) + arc * std::sin(angle) / angle);
}

dvec4 along_arc(const dvec4& from, const dvec4& to, double share) {
  return follow_arc(from, share * arc_toward(from, to));
}

dvec4 velocity_at(const Track& track, Index key) {
  const auto velocity = [&](Index stretch, bool at_its_end) {
    const dvec4 here = point_at(track, at_its_end ? stretch + 1 : stretch);
    const dvec4 there = point_at(track, at_its_end ? stretch : stretch + 1);
    // A loop may end on the negative of its first quaternion, which is the same rotation.
    const double sign = glm::dot(here, point_at(track, key)) < 0 ? -1 : 1;
    return arc_toward(here, there) * ((at_its_end ? -sign : sign) / duration_s(track, stretch));
  };
  const Neighbours near = neighbours_of(track, key);
  if (near.is_at_rest) return dvec4(0);
  if (near.before == near.after) return velocity(near.before, key != 0);
  const dvec4 before = velocity(near.before, true);
  const dvec4 after = velocity(near.after, false);
  const double speed = blend_speeds(glm::length(before), glm::length(after));
  return speed == 0 ? dvec4(0) : speed * (glm::normalize(before) + glm::normalize(after)) / 2.0;
}

// Shoemake (1985): de Casteljau's construction, with arcs for lines.
dvec4 unit_vector_at(const Track& track, Index stretch, double share) {
  const dvec4 from = point_at(track, stretch);
  const dvec4 to = point_at(track, stretch + 1);
  if (track.ease == Ease::linear) return along_arc(from, to, share);
  const double third_s = duration_s(track, stretch) / 3;
  return bezier<dvec4>({from, follow_arc(from, third_s * velocity_at(track, stretch)),
                        follow_arc(to, -third_s * velocity_at(track, stretch + 1)), to},
                       share, along_arc);
}

}  // namespace

Numbers Track::at(double time_s) const {
  if (time_s <= times_s.front()) return values.front();
  if (time_s >= times_s.back()) return values.back();
  const Index stretch = std::ranges::upper_bound(times_s, time_s) - times_s.begin() - 1;
  Numbers row = values[stretch];
  if (ease == Ease::step) return row;
  const double share = (time_s - times_s[stretch]) / duration_s(*this, stretch);
  const dvec4 point = is_on_sphere ? unit_vector_at(*this, stretch, share) : dvec4(0);
  for (Index column = 0; column < row.size(); ++column) {
    row[column] = is_on_sphere ? point[int(column)] : number_at(*this, stretch, share, column);
  }
  return row;
}

}  // namespace skybake
