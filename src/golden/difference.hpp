#pragma once

#include <span>
#include <string>
#include <vector>

#include "image/image.hpp"

namespace skybake {

/// In float pictures a code is this share of the pixel's brightest channel, which is about what
/// one code is at sRGB's mid grey.
inline constexpr float float_share_per_code = 1.0F / 64;

/// Actual less expected, in 8-bit codes, however the two are stored. It refers to both pictures,
/// which must be finite, of one size, and both float or both integer.
class Difference {
 public:
  /// Colour is weighted by alpha, unless `sees_hidden_color`.
  Difference(const Image& expected, const Image& actual, bool sees_hidden_color = false);

  static bool can_compare(const Image& expected, const Image& actual);

  const Image& expected() const { return expected_; }
  const Image& actual() const { return actual_; }
  int width() const { return expected_.width(); }
  int height() const { return expected_.height(); }
  int channels() const { return channels_; }
  bool is_float() const { return expected_.type() == SampleType::f32; }

  /// Quick. False only means that row() has to be asked.
  bool rows_are_identical(int first_y, int count) const;
  /// Fills width() x channels() samples.
  void row(int y, std::span<float> codes) const;

  /// An amount as users should read it: "2.10 codes", with its percentage for floats.
  std::string describe(double codes) const;

 private:
  void make_relative(int y, std::span<float> differences) const;

  const Image& expected_;
  const Image& actual_;
  int channels_;
  bool sees_hidden_color_;
  std::vector<float> brightest_;  ///< Of each float pixel, in either picture.
  float darkest_scale_ = 0;
};

/// A row as `channels` floats a pixel: codes from 0 to 255, or linear light. Alpha runs to 255.
void read_row(const Image& image, int y, int channels, std::span<float> samples);

/// Of a few thousand of the samples that are finite and above zero; zero if there are none.
float median_of_lit(std::span<const float> samples);

const char* channel_name(int channel);

}  // namespace skybake
