#pragma once

#include <filesystem>
#include <span>

#include "support/errors.hpp"

namespace skybake {

namespace fs = std::filesystem;

/// In the folder that `output` names, or beside the file.
inline fs::path manifest_path_of(const fs::path& output, bool names_folder) {
  if (names_folder) return output / "skybake-manifest.json";
  return output.string() + ".skybake.json";
}

/// The parent, or "." for a bare name.
inline fs::path folder_of(const fs::path& path) {
  return path.has_parent_path() ? path.parent_path() : ".";
}

/// The folder that holds `path`, or else the nearest thing above it that exists.
inline fs::path nearest_existing_folder(const fs::path& path) {
  std::error_code unreachable;
  fs::path folder = folder_of(path);
  while (!fs::exists(folder, unreachable) && folder != folder_of(folder))
    folder = folder_of(folder);
  return folder;
}

/// By their names alone.
inline fs::path relative_to(const fs::path& folder, const fs::path& file) {
  return file.lexically_normal().lexically_relative(folder.lexically_normal());
}

/// False too where it cannot be reached.
inline bool is_folder(const fs::path& path) {
  std::error_code unreachable;
  return fs::is_directory(path, unreachable);
}

/// Throws InputError if one of `outputs` is `input`.
inline void refuse_to_overwrite(const fs::path& input, std::span<const fs::path> outputs) {
  std::error_code missing;
  for (const fs::path& output : outputs) {
    // Folders that do not exist yet will be made, and "new/../sky.png" then means "sky.png".
    if (fs::equivalent(input, output, missing) ||
        fs::equivalent(input, output.lexically_normal(), missing)) {
      throw InputError("{}: this is an input, and those are never overwritten. Give another name.",
                       output.string());
    }
  }
}

}  // namespace skybake
