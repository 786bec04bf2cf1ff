#pragma once

#include <filesystem>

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

}  // namespace skybake
