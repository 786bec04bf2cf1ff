#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <variant>
#include <vector>

namespace skybake {

inline constexpr int max_image_side = 16384;

/// Integers hold sRGB codes with straight alpha; floats hold linear light, premultiplied.
enum class SampleType { u8, u16, f32 };

/// Tightly packed RGB or RGBA pixels. Row 0 is the top.
class Image {
 public:
  Image() = default;
  /// Black, and transparent if `channels` is 4.
  Image(int width, int height, int channels, SampleType type);

  int width() const { return width_; }
  int height() const { return height_; }
  int channels() const { return channels_; }
  SampleType type() const { return SampleType(samples_.index()); }
  std::size_t pixel_bytes() const { return std::size_t(channels_) << samples_.index(); }

  /// `Sample` must match type().
  template <class Sample>
  std::span<Sample> samples() {
    return std::get<std::vector<Sample>>(samples_);
  }
  template <class Sample>
  std::span<const Sample> samples() const {
    return std::get<std::vector<Sample>>(samples_);
  }
  template <class Sample>
  Sample* pixel(int x, int y) {
    return samples<Sample>().data() + (std::size_t(y) * width_ + x) * channels_;
  }
  template <class Sample>
  const Sample* pixel(int x, int y) const {
    return samples<Sample>().data() + (std::size_t(y) * width_ + x) * channels_;
  }

  std::span<std::byte> bytes();
  std::span<const std::byte> bytes() const;

 private:
  int width_ = 0;
  int height_ = 0;
  int channels_ = 3;
  std::variant<std::vector<std::uint8_t>, std::vector<std::uint16_t>, std::vector<float>> samples_;
};

}  // namespace skybake
