#include "layers/image/joins.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <vector>

namespace skybake {
namespace {

constexpr int samples_per_edge = 256;

/// The mean step, on a scale near sRGB's, from 0 to 1. Zero for faces that share no edge.
double edge_mismatch(const Piece& one, const Piece& other) {
  const dvec3 along = glm::cross(one.axes[2], other.axes[2]);
  if (along == dvec3(0)) return 0;
  double sum = 0;
  for (int i = 0; i < samples_per_edge; ++i) {
    const dvec3 direction =
        one.axes[2] + other.axes[2] + along * ((2 * i + 1.0) / samples_per_edge - 1);
    const auto seen_in = [&](const Piece& face) {
      const glm::vec4 light = face.sample(face.place_of(direction));
      return glm::sqrt(light / (light + 1.0F));
    };
    sum += glm::length(seen_in(one) - seen_in(other));
  }
  return sum / samples_per_edge;
}

double mismatch_round(const Piece& face, const CubePieces& faces) {
  double sum = 0;
  for (const Piece& other : faces) sum += edge_mismatch(face, other);
  return sum;
}

void turn_to_join(Arrangement& arrangement, std::size_t index) {
  Piece& face = arrangement.faces[index];
  double best = mismatch_round(face, arrangement.faces);
  double to_beat = best;
  Piece trial = face;
  for (const bool is_mirrored : {false, true}) {
    for (int angle_deg = 0; angle_deg < 360; angle_deg += 90) {
      const double mismatch = mismatch_round(trial, arrangement.faces);
      if (mismatch < best && is_clearly_better(mismatch, to_beat)) {
        best = mismatch;
        face = trial;
        arrangement.changes[index] =
            is_mirrored ? "mirrored" : fmt::format("turned {}° clockwise", angle_deg);
      }
      trial.axes = {trial.axes[1], -trial.axes[0], trial.axes[2]};
    }
    to_beat = best;
    trial.axes[0] *= -1;
  }
}

}  // namespace

double mismatch_of(const CubePieces& faces) {
  double sum = 0;
  for (std::size_t a = 0; a < faces.size(); ++a) {
    for (std::size_t b = 0; b < a; ++b) sum += edge_mismatch(faces[a], faces[b]);
  }
  return sum;
}

bool is_clearly_better(double mismatch, double usual) {
  constexpr double dither_step = 1.0 / 255;
  return mismatch < 0.85 * usual - dither_step;
}

Arrangement arrange_by_edges(const CubePieces& usual) {
  std::vector<std::size_t> sides;
  std::vector<std::size_t> caps;
  for (std::size_t i = 0; i < usual.size(); ++i) {
    if (usual[i].axes[2].y != 0) {
      caps.push_back(i);
    } else if (i != 4) {
      sides.push_back(i);
    }
  }
  Arrangement best;
  double first = 0;
  double least = 0;
  std::vector<std::size_t> places = sides;
  do {
    Arrangement trial{usual};
    for (std::size_t i = 0; i < sides.size(); ++i) {
      // Turned about the vertical, so that a side which is stored on its edge stays so.
      const double angle_deg =
          azimuth_deg_of(usual[places[i]].axes[2]) - azimuth_deg_of(usual[sides[i]].axes[2]);
      dmat3& axes = trial.faces[sides[i]].axes;
      for (int axis = 0; axis < 3; ++axis)
        axes[axis] = glm::round(rotation_from_angles(angle_deg, 0, 0) * axes[axis]);
    }
    for (const std::size_t cap : caps) turn_to_join(trial, cap);
    const double mismatch = mismatch_of(trial.faces);
    if (places == sides) first = mismatch;
    if (places == sides || (mismatch < least && is_clearly_better(mismatch, first))) {
      least = mismatch;
      best = trial;
    }
  } while (std::ranges::next_permutation(places).found);
  return best;
}

}  // namespace skybake
