#include "tests/support/sky.hpp"

#include <algorithm>

#include "preset/preset.hpp"
#include "tests/support/gpu.hpp"

namespace skybake::test {

View looking(double azimuth_deg, double elevation_deg, double fov_deg, ivec2 size) {
  return Camera{rotation_from_angles(azimuth_deg, elevation_deg, 0), fov_deg}.view(size);
}

Image render(const std::string& preset_json, const Shot& shot) {
  static auto* const renderer = new Renderer(gpu());
  const Sky sky = parse_preset(preset_json, shot.sets).at(shot.time_s);
  const View view = shot.uses_camera ? sky.camera.view(shot.view.size) : shot.view;
  renderer->prepare(sky, shot.settings, {&view, 1});
  Image image(view.size.x, view.size.y, shot.channels, shot.type);
  renderer->draw(view, image);
  return image;
}

dvec4 pixel_at(const Image& image, int x, int y) {
  dvec4 pixel(1);
  for (int channel = 0; channel < image.channels(); ++channel) {
    pixel[channel] = image.type() == SampleType::f32 ? image.pixel<float>(x, y)[channel]
                     : image.type() == SampleType::u8
                         ? float(image.pixel<std::uint8_t>(x, y)[channel])
                         : float(image.pixel<std::uint16_t>(x, y)[channel]);
  }
  return pixel;
}

dvec3 direction_through(const View& view, dvec2 point_px) {
  const dvec2 at = (2.0 * point_px / dvec2(view.size) - 1.0) * view.half_extent();
  if (view.projection == Projection::equirect) {
    return view.axes *
           dvec3(std::sin(at.x) * std::cos(at.y), std::sin(at.y), std::cos(at.x) * std::cos(at.y));
  }
  const double off_axis = glm::length(at);
  if (view.projection == Projection::fisheye && off_axis > 0) {
    return view.axes * dvec3(at / off_axis * std::sin(off_axis), std::cos(off_axis));
  }
  return view.axes * glm::normalize(dvec3(at, 1));
}

double largest_difference(const Image& a, const Image& b) {
  double largest = 0;
  for_each_pixel(a, [&](int x, int y, dvec4 pixel) {
    const dvec4 step = glm::abs(pixel - pixel_at(b, x, y));
    largest = std::max({largest, step.r, step.g, step.b, step.a});
  });
  return largest;
}

double rms_difference(const Image& a, const Image& b) {
  double sum = 0;
  for_each_pixel(a, [&](int x, int y, dvec4 pixel) {
    const dvec4 step = pixel - pixel_at(b, x, y);
    sum += glm::dot(step, step);
  });
  return std::sqrt(sum / (double(a.width()) * a.height() * a.channels()));
}

}  // namespace skybake::test
