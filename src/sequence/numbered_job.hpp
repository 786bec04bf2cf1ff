#pragma once

#include "sequence/job.hpp"

namespace skybake {

/// Frames as numbered files or folders. Makes only those that are not there already.
Manifest run_numbered_job(const Job& job, Studio& studio, Listener& listener);

}  // namespace skybake
