#include "golden/pictures.hpp"

#include <algorithm>

#include "image/codec.hpp"
#include "image/cube_file.hpp"
#include "image/paste.hpp"
#include "support/paths.hpp"

namespace skybake {

Image read_picture(const fs::path& path) {
  const Bytes content = read_file(path);
  if (!is_cube_file(content)) return decode_image(content, path);
  const Cube faces = decode_cube(content, path);
  Image strip(faces[0].width(), 6 * faces[0].height(), faces[0].channels(), faces[0].type());
  for (int i = 0; i < 6; ++i) paste(faces[i], strip, 0, i * faces[i].height());
  return strip;
}

std::vector<fs::path> pictures_in(const fs::path& folder) {
  std::vector<fs::path> names;
  for (auto entry = fs::recursive_directory_iterator(
           folder, fs::directory_options::follow_directory_symlink);
       entry != end(entry); ++entry) {
    if (entry->path().filename().string().starts_with('.')) {
      entry.disable_recursion_pending();
    } else if (is_picture(entry->path()) && !is_folder(entry->path())) {
      names.push_back(entry->path().lexically_relative(folder));
    }
  }
  std::ranges::sort(names);
  return names;
}

}  // namespace skybake
