#pragma once

#include <string>

#include "gl/uniforms.hpp"
#include "image/image.hpp"
#include "preset/sky.hpp"

namespace skybake {

/// What shaders/render/display.glsl needs to fill one kind of image.
struct DisplayPass {
  std::string defines;
  gl::Uniforms uniforms;
};

/// `gain` multiplies the incoming values. White balance applies to integer pixels only.
DisplayPass display_pass(const Display& display, bool is_physical, double gain,
                         const Image& target);

}  // namespace skybake
