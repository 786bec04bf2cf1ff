#pragma once

#include "golden/run.hpp"

namespace skybake {

struct CompareOptions {
  Tolerance tolerance;
  fs::path diff;  ///< A heat map for two pictures, or a folder for those of the pairs that fail.
  std::vector<fs::path> reports;  ///< Files that the caller will write, which must be no input.
};

/// Two pictures, or the pictures of two folders and those below them, paired by name. In folders
/// a missing or unreadable file fails its pair; otherwise it is an InputError.
Run compare_paths(const fs::path& expected, const fs::path& actual, const CompareOptions& options);

}  // namespace skybake
