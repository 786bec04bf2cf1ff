#pragma once

#include <nlohmann/json_fwd.hpp>

#include "bake/output.hpp"
#include "sequence/job.hpp"

// What a manifest says of a job.
namespace skybake {

/// See Manifest::head.
std::string manifest_head(const Job& job, const Output& output, Studio& studio);

/// What a sequence's manifest says of a frame, beside its files.
nlohmann::ordered_json frame_members(const Job& job, int frame,
                                     const nlohmann::ordered_json& light);

}  // namespace skybake
