#include "bake/preview.hpp"

#include <fmt/format.h>

#include "image/codec.hpp"
#include "support/base64.hpp"
#include "support/embedded.hpp"
#include "support/text.hpp"

namespace skybake {

Bytes preview_script_of(const Cube& faces, const Camera& camera) {
  const dvec3 forward = -camera.to_world[2];
  Bytes script =
      fmt::format("addFrame({{yawDeg: {:.3f}, pitchDeg: {:.3f}, fovDeg: {:.3f}, faces: [\n",
                  azimuth_deg_of(forward), elevation_deg_of(forward), camera.fov_deg);
  for (const Image& face : faces) {
    script +=
        "\"data:image/jpeg;base64," + base64(encode_image(face, ImageFormat::jpg, 8)) + "\",\n";
  }
  return script + "]});\n";
}

Bytes preview_page(std::span<const fs::path> scripts, double fps) {
  std::string bake = fmt::format("const fps = {};\nconst frameScripts = [\n", fps);
  for (const fs::path& script : scripts) {
    bake += "  \"" + percent_encoded(script.generic_string(), "/._-") + "\",\n";
  }
  return filled_page("pages/preview.html", "/* fps and frameScripts */", bake + "];");
}

}  // namespace skybake
