#pragma once

#include <filesystem>
#include <span>

#include "support/errors.hpp"

namespace skybake {

/// In the folder that `output` names, or beside the file.
inline std::filesystem::path manifest_path_of(const std::filesystem::path& output,
                                              bool names_folder) {
  if (names_folder) return output / "skybake-manifest.json";
  return output.string() + ".skybake.json";
}

/// False too where it cannot be reached.
inline bool is_folder(const std::filesystem::path& path) {
  std::error_code unreachable;
  return std::filesystem::is_directory(path, unreachable);
}

/// Throws InputError if one of `outputs` is `input`.
inline void refuse_to_overwrite(const std::filesystem::path& input,
                                std::span<const std::filesystem::path> outputs) {
  std::error_code missing;
  for (const std::filesystem::path& output : outputs) {
    // Folders that do not exist yet will be made, and "new/../sky.png" then means "sky.png".
    if (std::filesystem::equivalent(input, output, missing) ||
        std::filesystem::equivalent(input, output.lexically_normal(), missing)) {
      throw InputError("{}: this is an input, and those are never overwritten. Give another name.",
                       output.string());
    }
  }
}

}  // namespace skybake
