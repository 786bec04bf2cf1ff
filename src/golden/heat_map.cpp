#include "golden/heat_map.hpp"

#include <algorithm>

#include "golden/difference.hpp"
#include "support/math.hpp"

namespace skybake {
namespace {

using glm::vec3;

/// Zeroes what is not finite, and notes those pixels.
Image made_finite(Image image, std::vector<std::size_t>& bad_pixels) {
  const std::span<float> samples = image.samples<float>();
  for (std::size_t at = 0; at < samples.size(); ++at) {
    if (std::isfinite(samples[at])) continue;
    samples[at] = 0;
    bad_pixels.push_back(at / image.channels());
  }
  return image;
}

vec3 heat(float codes, const vec3& ground, const Tolerance& tolerance) {
  const float outlier = float(tolerance.max.value_or(tolerance.outlier));
  const float peak = float(tolerance.max.value_or(tolerance.peak));
  if (codes == 0) return ground;
  if (codes <= outlier) return glm::mix(ground, vec3(40, 130, 255), codes / outlier);
  if (codes > peak) return {255, 245, 120};
  return glm::mix(vec3(225, 35, 30), vec3(255, 160, 0), (codes - outlier) / (peak - outlier));
}

void put(std::uint8_t* pixel, const vec3& color) {
  for (int c = 0; c < 3; ++c) pixel[c] = std::uint8_t(std::lround(color[c]));
}

Image paint(const Difference& difference, const Tolerance& tolerance) {
  const Image ground = viewable(difference.expected(), viewing_gain(difference.expected()));
  Image map(difference.width(), difference.height(), 3, SampleType::u8);
  const int channels = difference.channels();
  std::vector<float> row(std::size_t(map.width()) * channels);
  for (int y = 0; y < map.height(); ++y) {
    difference.row(y, row);
    for (int x = 0; x < map.width(); ++x) {
      float codes = 0;
      for (int c = 0; c < channels; ++c) codes = std::max(codes, std::abs(row[x * channels + c]));
      const vec3 grey(float(ground.pixel<std::uint8_t>(x, y)[1]) / 4);
      put(map.pixel<std::uint8_t>(x, y), heat(codes, grey, tolerance));
    }
  }
  return map;
}

}  // namespace

std::optional<Image> heat_map(const Image& expected, const Image& actual,
                              const Tolerance& tolerance) {
  if (!Difference::can_compare(expected, actual)) return std::nullopt;
  const bool is_exact = tolerance.max == 0;
  if (expected.type() != SampleType::f32) return paint({expected, actual, is_exact}, tolerance);
  std::vector<std::size_t> bad_pixels;
  const Image finite_expected = made_finite(expected, bad_pixels);
  const Image finite_actual = made_finite(actual, bad_pixels);
  Image map = paint({finite_expected, finite_actual, is_exact}, tolerance);
  for (const std::size_t at : bad_pixels) put(&map.samples<std::uint8_t>()[3 * at], {255, 0, 255});
  return map;
}

double viewing_gain(const Image& image) {
  if (image.type() != SampleType::f32) return 1;
  const double typical = median_of_lit(image.samples<float>());
  return typical > 0 ? 0.18 / typical : 1;
}

Image viewable(const Image& image, double gain) {
  if (image.type() == SampleType::u8) return image;
  const int channels = image.channels();
  Image shown(image.width(), image.height(), channels, SampleType::u8);
  std::vector<float> row(std::size_t(image.width()) * channels);
  for (int y = 0; y < image.height(); ++y) {
    read_row(image, y, channels, row);
    auto* codes = shown.pixel<std::uint8_t>(0, y);
    for (std::size_t i = 0; i < row.size(); ++i) {
      double code = row[i];
      if (image.type() == SampleType::f32 && i % channels < 3) {
        const double exposed = gain * row[i];
        code = 255 * std::pow(exposed / (1 + exposed), 1 / 2.2);
      }
      codes[i] = code > 0 ? std::uint8_t(std::lround(std::min(code, 255.0))) : 0;
    }
  }
  return shown;
}

}  // namespace skybake
