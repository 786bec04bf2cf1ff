#pragma once

#include "cli/job_flags.hpp"

namespace skybake::cli {

/// Does what the flags of `render` or `bake` ask, and returns the exit code.
int run_flags(const JobFlags& flags);

/// `presets --sheet`: each of the built-ins `names`, as the flags' `output`, `size` and `device`
/// say.
int run_contact_sheet(const JobFlags& flags, const std::vector<std::string>& names);

}  // namespace skybake::cli
