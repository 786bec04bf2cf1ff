#include "sequence/timeline.hpp"

#include <algorithm>
#include <cmath>

#include "support/errors.hpp"

namespace skybake {

std::vector<int> Timeline::frames() const {
  const int final_frame = frame_count.value_or(1) - 1;
  if (last > final_frame) {
    throw InputError("--range {}:{}: the {} frames are numbered 0 to {}. Change it or --frames.",
                     first, last.value_or(0), final_frame + 1, final_frame);
  }
  std::vector<int> chosen;
  for (int frame = first + shard; frame <= last.value_or(final_frame); frame += shard_count) {
    chosen.push_back(frame);
  }
  return chosen;
}

std::vector<Sky> Timeline::skies_of(const Preset& preset, int frame) const {
  std::vector<Sky> skies;
  skies.reserve(shutter_samples);
  for (int sample = 0; sample < shutter_samples; ++sample) {
    const double offset = (sample + 0.5) / shutter_samples - 0.5;
    skies.push_back(preset.at(time_of(frame) + offset * shutter / fps));
  }
  return skies;
}

int frames_in_loop(const Preset& preset, double fps) {
  const std::optional<double> loop_s = preset.loop_s();
  if (!loop_s) {
    throw InputError(
        "--frames loop: the preset has no loop_s. Add one, as with --set loop_s=10, or give a "
        "number of frames.");
  }
  const double exact = *loop_s * fps;
  const double whole = std::max(1.0, std::round(exact));
  if (whole > max_frames) {
    throw InputError("--frames loop: {:g} s at {:g} fps is over the limit of {} frames.", *loop_s,
                     fps, max_frames);
  }
  // A thousandth of a frame cannot be seen, and lets the rounded values below pass.
  if (std::abs(exact - whole) > 1e-3) {
    throw InputError(
        "--frames loop: loop_s {:g} at {:g} fps is {:g} frames, so the loop would stutter where it "
        "wraps. Use --fps {:.10g} or --set loop_s={:.10g}.",
        *loop_s, fps, exact, whole / *loop_s, whole / fps);
  }
  return int(whole);
}

}  // namespace skybake
