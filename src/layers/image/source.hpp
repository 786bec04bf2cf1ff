#pragma once

#include <string>
#include <vector>

#include "layers/image/face_names.hpp"

namespace skybake {

/// The files of a picture of the sky, and what is known of their convention.
struct ImageSource {
  std::vector<fs::path> files;  ///< One, or six in the order of a FaceSet.
  Naming naming = Naming::axes;
  std::string target;  ///< Empty if neither the user nor a manifest names one.
  std::string layout;  ///< Likewise.
};

/// `paths` are a picture, a folder or six faces. What `target` and `layout` leave empty comes from
/// a manifest that lists the files. It opens no picture, and throws InputError.
ImageSource find_source(const std::vector<fs::path>& paths, const std::string& target,
                        const std::string& layout);

/// The files that find_source() may read for a path: it or its pictures, and a manifest.
std::vector<fs::path> files_behind(const fs::path& path);

}  // namespace skybake
