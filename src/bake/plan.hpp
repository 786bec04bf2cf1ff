#pragma once

#include <optional>
#include <string>
#include <vector>

#include "bake/request.hpp"
#include "image/codec.hpp"
#include "render/renderer.hpp"
#include "view/targets.hpp"

namespace skybake {

/// A file format at one of its depths.
struct Encoding {
  std::string name;                    ///< Also the extension.
  std::optional<ImageFormat> picture;  ///< Empty for the containers, which hold a whole cube.
  int depth = 8;

  bool is_container() const { return !picture; }
  SampleType sample_type() const {
    if (picture) return sample_type_for(*picture, depth);
    return depth == 8 ? SampleType::u8 : SampleType::f32;
  }
};

/// A request that is checked, with every default filled in.
struct Plan {
  OutputKind kind = OutputKind::frame;
  fs::path output;
  bool is_folder = false;
  const Target* target = nullptr;  ///< Null for a frame, as is `layout`.
  const Layout* layout = nullptr;
  Encoding encoding;
  ivec2 size{0};    ///< Of each of the sky's pictures.
  int face_px = 0;  ///< The side of a cube's face that is as fine as those.
  int channels = 3;
  RenderSettings render;
  int shutter_samples = 1;
  /// If so, the sky's pixels wait for their encoder in files beside the output, and not in memory.
  bool waits_on_disk = false;

  int specular_px = 0;  ///< 0 without `--ibl`.
  Encoding lighting_encoding;
  int preview_px = 0;  ///< 0 without `--preview`.

  std::vector<fs::path> files;  ///< The sky's own come first.
  fs::path preview_script;
};

/// All but `waits_on_disk`, `files` and `preview_script`. Throws InputError.
Plan make_plan(const OutputRequest& request, const Sky& sky);

}  // namespace skybake
