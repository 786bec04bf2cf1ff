#pragma once

#include "cli/job_flags.hpp"

namespace skybake::cli {

/// Does what the flags of `render` or `bake` ask, and returns the exit code.
int run_flags(const JobFlags& flags);

}  // namespace skybake::cli
