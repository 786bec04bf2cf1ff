#pragma once

#include <vector>

#include "fields/field.hpp"
#include "gl/texture.hpp"
#include "layers/image/unfold.hpp"

namespace skybake {

/// A sky's pictures on the device, as premultiplied linear light.
struct SkyTexture {
  gl::Texture texture;    ///< A cube that world directions sample, or a panorama.
  double centre_deg = 0;  ///< A panorama's middle, as an azimuth.
  dvec4 zenith{0};        ///< The means of a panorama's first and last rows.
  dvec4 nadir{0};
  bool is_float = false;
  std::vector<ColorStop> stops;  ///< The typical colour at each elevation.
};

/// Faces of unequal size are stretched to the largest side among them.
SkyTexture upload_sky(const UnfoldedSky& sky);

}  // namespace skybake
