#include "bake/preview.hpp"

#include <fmt/format.h>

#include <cctype>

#include "bake/output.hpp"
#include "image/codec.hpp"
#include "support/base64.hpp"
#include "support/embedded.hpp"

namespace skybake {
namespace {

/// Nothing in the result means anything to HTML or to a script's string.
std::string relative_url(const fs::path& path) {
  std::string url;
  for (const unsigned char each : path.generic_string()) {
    const bool is_plain =
        std::isalnum(each) != 0 || std::string_view("/._-").find(each) != std::string_view::npos;
    url += is_plain ? std::string(1, char(each)) : fmt::format("%{:02X}", each);
  }
  return url;
}

}  // namespace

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
  for (const fs::path& script : scripts) bake += "  \"" + relative_url(script) + "\",\n";
  bake += "];";
  constexpr std::string_view slot = "/* fps and frameScripts */";
  Bytes page(find_embedded("pages/preview.html").value_or(""));
  return page.replace(page.find(slot), slot.size(), bake);
}

}  // namespace skybake
