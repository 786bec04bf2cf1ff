#pragma once

#include <filesystem>
#include <string>

#include "fields/json.hpp"

namespace skybake {

/// Applies one PATH=VALUE of `--set` to a merged preset. Paths in VALUE start from `folder`.
void apply_set(Json& preset, const std::string& assignment, const std::filesystem::path& folder,
               Problems& problems);

}  // namespace skybake
