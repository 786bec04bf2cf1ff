#pragma once

#include <cstddef>
#include <string>

#include "bake/request.hpp"
#include "preset/preset.hpp"
#include "sequence/manifest.hpp"
#include "sequence/studio.hpp"
#include "sequence/timeline.hpp"

namespace skybake {

/// One run of `render` or `bake`.
struct Job {
  Preset preset;
  OutputRequest request;  ///< For a sequence, its `output` holds `####` or names a video.
  Timeline timeline;
  int video_quality = 80;      ///< From 1 to 100.
  bool force = false;          ///< Replaces others' files, and keeps no finished frame.
  bool wants_manifest = true;  ///< If not, a video that saves none also gathers none.
};

/// Hears how a job goes.
class Listener {
 public:
  virtual ~Listener() = default;
  /// Drawing begins. `kept_frames` were finished by an earlier run.
  virtual void on_start(std::size_t /*frames*/, std::size_t /*steps_per_frame*/,
                        std::size_t /*kept_frames*/) {}
  /// A step is a pixel of a still, a file of a numbered frame, or a whole frame of a video. A still
  /// may take more than were announced. Called from any thread.
  virtual void on_steps(std::size_t /*count*/) {}
  virtual void on_warning(const std::string& /*message*/) {}
};

/// Writes a still, numbered frames or a video. All bad input is refused before anything is written.
Manifest run_job(const Job& job, Studio& studio, Listener& listener);

}  // namespace skybake
