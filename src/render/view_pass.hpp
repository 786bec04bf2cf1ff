#pragma once

#include <array>
#include <string>

#include "gl/uniforms.hpp"
#include "view/view.hpp"

namespace skybake {

/// Tells render/view.glsl the projection.
inline std::string view_define(const View& view) {
  constexpr std::array macros{"PERSPECTIVE", "FISHEYE", "EQUIRECT", "TILE"};
  return std::string("#define VIEW_") + macros.at(int(view.projection)) + '\n';
}

inline gl::Uniforms view_uniforms(const View& view) {
  return {{"u_view_axes", view.axes},
          {"u_view_middle", dvec2(view.size - 1) / 2.0},
          {"u_view_pitch", 2.0 * view.half_extent() / dvec2(view.size)},
          {"u_view_per_pixel", 1.0 / dvec2(view.size)}};
}

}  // namespace skybake
