#pragma once

#include <string>
#include <vector>

#include "cli/job_flags.hpp"
#include "sequence/timeline.hpp"

// Flags as typed become values here. Each function throws an InputError that names the flag.
namespace skybake::cli {

OutputRequest request_of(const JobFlags& flags);
Timeline timeline_of(const JobFlags& flags, const Preset& preset);
int video_quality_of(const JobFlags& flags);

/// The PATH=VALUE of each variant of `--sweep`.
std::vector<std::string> sweep_sets(const std::string& sweep);

}  // namespace skybake::cli
