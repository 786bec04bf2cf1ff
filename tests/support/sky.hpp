#pragma once

#include <string>
#include <vector>

#include "image/image.hpp"
#include "render/renderer.hpp"

namespace skybake::test {

/// A perspective view.
View looking(double azimuth_deg, double elevation_deg, double fov_deg, ivec2 size);

/// What to draw of a preset, in this process.
struct Shot {
  View view;  ///< A size alone, with `uses_camera`.
  double time_s = 0;
  std::vector<std::string> sets;
  RenderSettings settings;
  SampleType type = SampleType::f32;
  int channels = 3;
  bool uses_camera = false;
};

/// One renderer serves all calls, so what two shots in a row share is baked once.
Image render(const std::string& preset_json, const Shot& shot);

/// The samples as they are stored: radiance, or codes. Alpha is 1 where there is none.
dvec4 pixel_at(const Image& image, int x, int y);

/// The ray through a point of a view, in pixels from its top left; written apart from the shader.
dvec3 direction_through(const View& view, dvec2 point_px);

/// Over all samples of two pictures of one size.
double largest_difference(const Image& a, const Image& b);
double rms_difference(const Image& a, const Image& b);

/// Calls `visit(x, y, pixel_at(image, x, y))`.
template <class Visit>
void for_each_pixel(const Image& image, Visit visit) {
  for (int y = 0; y < image.height(); ++y) {
    for (int x = 0; x < image.width(); ++x) visit(x, y, pixel_at(image, x, y));
  }
}

}  // namespace skybake::test
