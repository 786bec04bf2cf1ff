#pragma once

#include <vector>

#include "image/image.hpp"
#include "support/files.hpp"

namespace skybake {

/// As read_image(), but a KTX2 or DDS cube comes as its faces, one below another.
Image read_picture(const fs::path& path);

/// The pictures in and below `folder`, relative to it and sorted. Hidden ones are left out.
std::vector<fs::path> pictures_in(const fs::path& folder);

}  // namespace skybake
