#include "image/image.hpp"

#include "image/huge_pages.hpp"

namespace skybake {

Image::Image(int width, int height, int channels, SampleType type)
    : width_(width), height_(height), channels_(channels) {
  const std::size_t count = std::size_t(width) * height * channels;
  switch (type) {
    case SampleType::u8:
      samples_.emplace<0>();
      break;
    case SampleType::u16:
      samples_.emplace<1>();
      break;
    case SampleType::f32:
      samples_.emplace<2>();
      break;
  }
  std::visit(
      [&](auto& samples) {
        samples.reserve(count);
        prefer_huge_pages(samples.data(), count * sizeof samples[0]);
        samples.resize(count);
      },
      samples_);
}

std::span<std::byte> Image::bytes() {
  return std::visit([](auto& samples) { return std::as_writable_bytes(std::span(samples)); },
                    samples_);
}

std::span<const std::byte> Image::bytes() const {
  return std::visit([](auto& samples) { return std::as_bytes(std::span(samples)); }, samples_);
}

}  // namespace skybake
