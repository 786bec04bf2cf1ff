#pragma once

#include "sequence/job.hpp"

namespace skybake {

/// Names the files that earlier runs left beside this run's, which may show another sky.
void warn_of_strays(const Manifest& manifest, int frame_count, Listener& listener);

}  // namespace skybake
