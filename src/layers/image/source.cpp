#include "layers/image/source.hpp"

#include <algorithm>

#include "fields/json.hpp"
#include "image/codec.hpp"
#include "support/errors.hpp"
#include "support/paths.hpp"

namespace skybake {
namespace {

/// macOS leaves a hidden ._NAME beside each file of an archive.
std::vector<fs::path> pictures_of(const fs::path& folder) {
  std::vector<fs::path> pictures;
  std::error_code unreadable;
  for (const fs::path& path : fs::directory_iterator(folder, unreadable)) {
    if (is_picture(path) && !is_folder(path) && !path.filename().string().starts_with('.')) {
      pictures.push_back(path);
    }
  }
  std::ranges::sort(pictures);
  return pictures;
}

/// Those that exist of the manifests which could list `path`, the likeliest first.
std::vector<fs::path> manifests_of(const fs::path& path) {
  std::vector<fs::path> manifests{manifest_path_of(path, is_folder(path))};
  if (!is_folder(path)) {
    manifests.push_back(manifest_path_of(path.parent_path(), true));
    const std::string name = path.filename().string();
    // A sequence's manifest has # in place of the frame's digits, which may be any of the name's.
    for (std::size_t first = 0; first < name.size(); ++first) {
      for (std::string pattern = name.substr(0, first);
           std::isdigit(std::uint8_t(name[pattern.size()])) != 0;) {
        pattern += '#';
        manifests.push_back(
            manifest_path_of(path.parent_path() / (pattern + name.substr(pattern.size())), false));
      }
    }
  }
  std::erase_if(manifests, [](const fs::path& manifest) {
    std::error_code unreachable;
    return !fs::exists(manifest, unreachable);
  });
  return manifests;
}

struct Bake {
  std::string target;
  std::string layout;
  std::vector<fs::path> pictures;  ///< Those beside the manifest, the sky's first.
};

Bake read_bake(const fs::path& manifest) {
  Problems ignored;
  const Json root = read_json(manifest, ignored);
  const Json* settings = root.find("settings");
  const auto setting = [&](std::string_view key) {
    return settings != nullptr && settings->find(key) != nullptr ? settings->find(key)->text : "";
  };
  Bake bake{setting("target"), setting("layout")};
  if (const Json* files = root.find("files")) {
    for (const Json& file : files->items) {
      const fs::path name = file.text;
      if (is_picture(name) && !name.has_parent_path())
        bake.pictures.push_back(manifest.parent_path() / name);
    }
  }
  return bake;
}

/// A folder may hold the leftovers of earlier bakes, so its manifest picks the pictures.
std::vector<fs::path> pictures_to_show(const fs::path& folder) {
  const std::vector<fs::path> manifests = manifests_of(folder);
  std::vector<fs::path> listed = manifests.empty() ? manifests : read_bake(manifests[0]).pictures;
  std::vector<fs::path> present = pictures_of(folder);
  const auto is_listed = [&](const fs::path& picture) {
    return std::ranges::count(listed, picture.filename(), &fs::path::filename) > 0;
  };
  if (std::ranges::any_of(present, is_listed)) return listed;
  if (present.empty())
    throw InputError("{}: the folder holds no pictures. Check the path.", folder.string());
  return present;
}

}  // namespace

ImageSource find_source(const std::vector<fs::path>& paths, const std::string& target,
                        const std::string& layout) {
  ImageSource source{paths, Naming::axes, target, layout};
  if (paths.size() == 1 && is_folder(paths[0])) {
    source.files = pictures_to_show(paths[0]);
    if (source.files.size() > 1) {
      NamedFaces faces = name_faces(source.files, paths[0]);
      source.files = std::move(faces.files);
      source.naming = faces.naming;
    }
  }
  for (const fs::path& manifest :
       target.empty() || layout.empty() ? manifests_of(source.files[0]) : std::vector<fs::path>()) {
    const Bake bake = read_bake(manifest);
    if (std::ranges::count(bake.pictures, source.files[0].filename(), &fs::path::filename) == 0)
      continue;
    if (target.empty()) source.target = bake.target;
    if (layout.empty()) source.layout = bake.layout;
    break;
  }
  return source;
}

std::vector<fs::path> files_behind(const fs::path& path) {
  std::vector<fs::path> files = is_folder(path) ? pictures_of(path) : std::vector{path};
  std::ranges::copy(manifests_of(path), std::back_inserter(files));
  return files;
}

}  // namespace skybake
