#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "fields/json.hpp"
#include "preset/preset.hpp"

namespace skybake {

/// A preset's JSON, merged with all that it extends, and not yet checked.
struct Document {
  Json root;
  std::vector<std::filesystem::path> files;
};

Document open_document(const std::string& file_or_builtin, const LoadOptions& options,
                       Problems& problems);
Document document_from(Json root, Problems& problems);

}  // namespace skybake
