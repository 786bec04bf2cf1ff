#pragma once

#include "sequence/job.hpp"

namespace skybake {

/// Streams the frames to ffmpeg. The file appears once it is whole.
Manifest run_video_job(const Job& job, Studio& studio, Listener& listener);

}  // namespace skybake
