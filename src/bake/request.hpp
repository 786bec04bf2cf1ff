#pragma once

#include <string>
#include <vector>

#include "layers/context.hpp"
#include "support/files.hpp"

namespace skybake {

enum class OutputKind { frame, bake };

/// The flags of `render` or `bake` for one instant, as typed. Empty and zero mean "not given".
struct OutputRequest {
  OutputKind kind = OutputKind::frame;
  fs::path output;  ///< With its frame number filled in. A bake takes a file or a folder.
  ivec2 size{0};    ///< `--size WxH`, or {N, 0} for `--size N`.
  std::string target;
  std::string layout;
  std::string format;
  int depth = 0;
  bool in_nits = false;
  Quality quality = Quality::standard;
  std::vector<std::string> only;
  bool no_sun = false;
  bool no_moon = false;
  bool ibl = false;
  bool preview = false;
  int shutter_samples = 1;  ///< How many skies each picture averages, which costs memory.

  bool needs_alpha() const { return !only.empty() || layout == "tile"; }
};

}  // namespace skybake
