#pragma once

#include "image/cube_file.hpp"
#include "preset/sky.hpp"

namespace skybake {

/// What pages/preview.html loads for one instant, from raw faces of RGB bytes. A page that is
/// opened from disk may not put a picture file in a texture, but may run a script that holds one.
Bytes preview_script_of(const Cube& faces, const Camera& camera);

/// A page to look around a bake, or play several. `scripts` are relative to the page.
Bytes preview_page(std::span<const fs::path> scripts, double fps);

}  // namespace skybake
