#pragma once

#include <span>

#include "golden/run.hpp"
#include "image/image.hpp"

namespace skybake {

struct CompareOptions {
  Tolerance tolerance;
  fs::path diff;  ///< A heat map for two pictures, or a folder for those of the pairs that fail.
  std::vector<fs::path> reports;  ///< Files that the caller will write, which must be no input.
};

/// Two pictures, or the pictures of two folders and those below them, paired by name. In folders
/// a missing or unreadable file fails its pair; otherwise it is an InputError.
Run compare_paths(const fs::path& expected, const fs::path& actual, const CompareOptions& options);

/// As read_image(), but a KTX2 or DDS cube comes as its faces, one below another.
Image read_picture(const fs::path& path);

/// The pictures in and below `folder`, relative to it and sorted. Hidden ones are left out.
std::vector<fs::path> pictures_in(const fs::path& folder);

/// Throws InputError if one of `outputs` is `input`.
void refuse_to_overwrite(const fs::path& input, std::span<const fs::path> outputs);

}  // namespace skybake
