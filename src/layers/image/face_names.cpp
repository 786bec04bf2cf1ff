#include "layers/image/face_names.hpp"

#include <algorithm>
#include <array>
#include <map>
#include <optional>

#include "support/errors.hpp"
#include "support/text.hpp"

namespace skybake {
namespace {

using Names = std::array<std::string_view, 6>;

struct Scheme {
  Naming naming;
  Names names;
};

// Of schemes that fit equally well, the earlier wins: left_px is px, and left is not ft.
constexpr std::array<Scheme, 13> schemes{{
    {Naming::axes, {"px", "nx", "py", "ny", "pz", "nz"}},
    {Naming::axes, {"posx", "negx", "posy", "negy", "posz", "negz"}},
    {Naming::axes, {"xpos", "xneg", "ypos", "yneg", "zpos", "zneg"}},
    {Naming::axes, {"positivex", "negativex", "positivey", "negativey", "positivez", "negativez"}},
    {Naming::axes, {"+x", "-x", "+y", "-y", "+z", "-z"}},
    {Naming::axes, {"x+", "x-", "y+", "y-", "z+", "z-"}},
    {Naming::axes, {"xp", "xn", "yp", "yn", "zp", "zn"}},
    {Naming::words, {"right", "left", "top", "bottom", "front", "back"}},
    {Naming::words, {"right", "left", "up", "down", "front", "back"}},
    {Naming::words, {"right", "left", "top", "down", "front", "back"}},
    {Naming::compass, {"east", "west", "up", "down", "north", "south"}},
    {Naming::compass, {"east", "west", "top", "bottom", "north", "south"}},
    {Naming::quake, {"rt", "lf", "up", "dn", "bk", "ft"}},
}};

/// Where `name` starts, if it ends at `end`. Separators may lie within it, as in pos_x.
std::size_t start_of(std::string_view name, std::string_view stem, std::size_t end) {
  for (std::size_t left = name.size(); end-- > 0;) {
    if (stem[end] == name[left - 1]) {
      if (--left == 0) return end;
    } else if (left == name.size() || std::string_view("_-. ").find(stem[end]) == stem.npos) {
      break;
    }
  }
  return std::string_view::npos;
}

struct Match {
  std::size_t face = 0;
  std::string set;  ///< The rest of the file's name, which the faces of one sky share.
  fs::path file;
};

/// The last of `names` that ends a word of the file's name.
std::optional<Match> match(const fs::path& file, const Names& names) {
  const std::string stem = lower_case(file.stem().string());
  for (std::size_t end = stem.size(); end > 0; --end) {
    if (std::isalpha(std::uint8_t(stem[end])) != 0) continue;
    for (std::size_t face = 0; face < names.size(); ++face) {
      const std::size_t start = start_of(names[face], stem, end);
      if (start == std::string_view::npos) continue;
      std::string suffix = stem.substr(end);
      if (suffix.size() == 1) suffix.clear();  // Some tools number the faces: right1, left2.
      return Match{face, stem.substr(0, start) + "*" + suffix + file.extension().string(), file};
    }
  }
  return std::nullopt;
}

using Candidates = std::array<std::vector<fs::path>, 6>;

std::size_t faces_found(const Candidates& candidates) {
  return std::ranges::count_if(candidates, [](const auto& files) { return !files.empty(); });
}

/// A whole set, if there is just one, leaves out other pictures whose names happen to fit.
Candidates candidates_of(const std::vector<fs::path>& pictures, const Names& names) {
  Candidates all;
  std::map<std::string, Candidates> sets;
  for (const fs::path& picture : pictures) {
    if (const std::optional<Match> found = match(picture, names)) {
      all[found->face].push_back(picture);
      sets[found->set][found->face].push_back(picture);
    }
  }
  std::erase_if(sets, [](const auto& set) { return faces_found(set.second) < 6; });
  return sets.size() == 1 ? sets.begin()->second : all;
}

}  // namespace

NamedFaces name_faces(const std::vector<fs::path>& pictures, const fs::path& folder) {
  constexpr std::string_view six_paths = "six paths, in the order +X -X +Y -Y +Z -Z";
  const Scheme* best = nullptr;
  Candidates candidates;
  for (const Scheme& scheme : schemes) {
    Candidates found = candidates_of(pictures, scheme.names);
    if (faces_found(found) <= std::max<std::size_t>(faces_found(candidates), 1)) continue;
    best = &scheme;
    candidates = std::move(found);
  }
  if (best == nullptr) {
    throw InputError(
        "{}: none of its {} pictures is named as a cube's faces are (px, posx, right, _rt). "
        "Give one picture, or give an image layer {}.",
        folder.string(), pictures.size(), six_paths);
  }
  NamedFaces faces{best->naming};
  std::vector<std::string> missing;
  for (std::size_t face = 0; face < candidates.size(); ++face) {
    const std::vector<fs::path>& files = candidates[face];
    if (files.size() > 1) {
      throw InputError(
          "{}: both {} and {} could be the face {}. Keep one sky in the folder, or give an image "
          "layer {}.",
          folder.string(), files[0].filename().string(), files[1].filename().string(),
          best->names[face], six_paths);
    }
    if (files.empty()) {
      missing.emplace_back(best->names[face]);
    } else {
      faces.files.push_back(files[0]);
    }
  }
  if (!missing.empty()) {
    throw InputError("{}: no picture for the face {}, to go with {}. Add it.", folder.string(),
                     join(missing, " or "), faces.files[0].filename().string());
  }
  return faces;
}

}  // namespace skybake
