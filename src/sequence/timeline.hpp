#pragma once

#include <optional>
#include <vector>

#include "preset/preset.hpp"

namespace skybake {

inline constexpr int max_frames = 1'000'000;

/// When each frame is, and which of them this process makes.
struct Timeline {
  double start_s = 0;
  double fps = 30;
  std::optional<int> frame_count;  ///< None for a still, which is frame 0.
  int first = 0;                   ///< `--range`, inclusive.
  std::optional<int> last;
  int shard = 0;
  int shard_count = 1;
  double shutter = 0;  ///< The share of the time between frames for which it is open.
  int shutter_samples = 1;

  double time_of(int frame) const { return start_s + frame / fps; }

  /// In order. Shards take turns, so that each gets its share of the slow frames.
  /// Throws InputError if the range leaves the sequence.
  std::vector<int> frames() const;

  /// What a frame averages: skies spread evenly about its time.
  std::vector<Sky> skies_of(const Preset& preset, int frame) const;
};

/// One loop without its repeated last frame. Throws InputError unless that is a whole number.
int frames_in_loop(const Preset& preset, double fps);

}  // namespace skybake
