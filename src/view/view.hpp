#pragma once

#include "support/math.hpp"

namespace skybake {

enum class Projection {
  perspective,  ///< A cube face is this with a field of 90 degrees.
  fisheye,      ///< Equidistant; black beyond 180 degrees from the centre.
  equirect,
  tile,  ///< One period of a cloud plane, seen from straight below.
};

/// Gives each pixel its ray, in shaders/render/view.glsl.
struct View {
  Projection projection = Projection::perspective;
  ivec2 size{0};
  /// Columns: the world directions of the picture's right, its down and its centre. May mirror.
  dmat3 axes{{1, 0, 0}, {0, -1, 0}, {0, 0, -1}};
  double fov_deg = 90;  ///< Vertical, for perspective and fisheye.

  /// The picture spans plus and minus this: a tangent in perspective, otherwise radians.
  dvec2 half_extent() const {
    if (projection == Projection::equirect) return {pi, pi / 2};
    const double half_rad = glm::radians(fov_deg) / 2;
    const double half_height = projection == Projection::fisheye ? half_rad : std::tan(half_rad);
    return {half_height * size.x / size.y, half_height};
  }

  /// In every projection, the pixel at the centre is the widest.
  double widest_pixel_rad() const {
    const dvec2 pixel = 2.0 * half_extent() / dvec2(size);
    return std::fmax(pixel.x, pixel.y);
  }
};

}  // namespace skybake
