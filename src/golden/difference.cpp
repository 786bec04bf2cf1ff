#include "golden/difference.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <cstring>
#include <limits>

namespace skybake {
namespace {

/// A pixel beside a far brighter one, as on the rim of the sun or of a star, swings widely when
/// that edge moves by a rounding error. So it is measured against this share of its neighbour.
constexpr float neighbour_share = 1.0F / 16;

template <class Sample>
void widen(const Image& image, int y, float per_code, float alpha_gain, int channels, float* out) {
  const Sample* in = image.pixel<Sample>(0, y);
  const bool has_alpha = image.channels() == 4;
  for (int x = 0; x < image.width(); ++x, in += image.channels(), out += channels) {
    for (int c = 0; c < 3; ++c) out[c] = float(in[c]) / per_code;
    if (channels == 4) out[3] = has_alpha ? float(in[3]) * alpha_gain / per_code : 255;
  }
}

void weight_by_alpha(std::span<float> rgba) {
  for (std::size_t at = 0; at < rgba.size(); at += 4) {
    for (int c = 0; c < 3; ++c) rgba[at + c] *= rgba[at + 3] / 255;
  }
}

void raise_to_brightest(const Image& image, std::vector<float>& brightest) {
  const float* pixel = image.samples<float>().data();
  for (float& value : brightest) {
    value = std::max({value, std::abs(pixel[0]), std::abs(pixel[1]), std::abs(pixel[2])});
    pixel += image.channels();
  }
}

}  // namespace

float median_of_lit(std::span<const float> samples) {
  std::vector<float> lit;
  for (std::size_t at = 0; at < samples.size(); at += 1 + samples.size() / 4099) {
    if (samples[at] > 0 && std::isfinite(samples[at])) lit.push_back(samples[at]);
  }
  if (lit.empty()) return 0;
  const auto median = lit.begin() + std::ssize(lit) / 2;
  std::ranges::nth_element(lit, median);
  return *median;
}

void read_row(const Image& image, int y, int channels, std::span<float> samples) {
  switch (image.type()) {
    case SampleType::u8:
      return widen<std::uint8_t>(image, y, 1, 1, channels, samples.data());
    case SampleType::u16:
      return widen<std::uint16_t>(image, y, 257, 1, channels, samples.data());
    case SampleType::f32:
      return widen<float>(image, y, 1, 255, channels, samples.data());
  }
}

const char* channel_name(int channel) {
  return std::array{"red", "green", "blue", "alpha"}[channel];
}

Difference::Difference(const Image& expected, const Image& actual, bool sees_hidden_color)
    : expected_(expected),
      actual_(actual),
      channels_(std::max(expected.channels(), actual.channels())),
      sees_hidden_color_(sees_hidden_color) {
  if (!is_float()) return;
  brightest_.resize(std::size_t(width()) * height());
  raise_to_brightest(expected, brightest_);
  raise_to_brightest(actual, brightest_);
  // Light is taken as black where half floats turn coarse, unless the whole picture is that dark.
  darkest_scale_ =
      std::clamp(median_of_lit(brightest_) / 1000, std::numeric_limits<float>::min(), 1e-5F);
}

bool Difference::can_compare(const Image& expected, const Image& actual) {
  return expected.width() == actual.width() && expected.height() == actual.height() &&
         (expected.type() == SampleType::f32) == (actual.type() == SampleType::f32);
}

bool Difference::rows_are_identical(int first_y, int count) const {
  const std::size_t row_bytes = width() * expected_.pixel_bytes();
  return expected_.pixel_bytes() == actual_.pixel_bytes() &&
         std::memcmp(&expected_.bytes()[first_y * row_bytes], &actual_.bytes()[first_y * row_bytes],
                     count * row_bytes) == 0;
}

void Difference::row(int y, std::span<float> codes) const {
  const std::size_t count = codes.size();
  float* const out = codes.data();
  if (expected_.pixel_bytes() == 3 && actual_.pixel_bytes() == 3) {  // The usual case, made fast.
    const auto* expected = expected_.pixel<std::uint8_t>(0, y);
    const auto* actual = actual_.pixel<std::uint8_t>(0, y);
#pragma omp simd
    for (std::size_t i = 0; i < count; ++i) out[i] = float(actual[i] - expected[i]);
    return;
  }
  std::vector<float> expected(count);
  read_row(expected_, y, channels_, expected);
  read_row(actual_, y, channels_, codes);
  if (channels_ == 4 && !is_float() && !sees_hidden_color_) {
    weight_by_alpha(expected);
    weight_by_alpha(codes);
  }
  constexpr float huge = std::numeric_limits<float>::max();
#pragma omp simd
  for (std::size_t i = 0; i < count; ++i) out[i] = std::clamp(out[i] - expected[i], -huge, huge);
  if (is_float()) make_relative(y, codes);
}

void Difference::make_relative(int y, std::span<float> differences) const {
  const auto row_at = [&](int row) {
    return &brightest_[std::size_t(std::clamp(row, 0, height() - 1)) * width()];
  };
  const float* above = row_at(y - 1);
  const float* own = row_at(y);
  const float* below = row_at(y + 1);
  const auto column = [&](int x) { return std::max({above[x], own[x], below[x]}); };
  for (int x = 0; x < width(); ++x) {
    const float around =
        std::max({column(std::max(x - 1, 0)), column(x), column(std::min(x + 1, width() - 1))});
    const float scale = std::max({own[x], around * neighbour_share, darkest_scale_});
    for (float& difference : differences.subspan(std::size_t(x) * channels_, 3)) {
      difference = difference / scale / float_share_per_code;
    }
  }
}

std::string Difference::describe(double codes) const {
  const std::string amount = fmt::format("{:.3g} codes", codes);
  return is_float() ? fmt::format("{} ({:.3g}%)", amount, 100 * float_share_per_code * codes)
                    : amount;
}

}  // namespace skybake
