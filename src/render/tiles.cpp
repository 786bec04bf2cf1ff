#include "render/tiles.hpp"

#include <algorithm>
#include <array>
#include <cstring>

#include "support/parallel.hpp"

namespace skybake {
namespace {

// Reading RGBA and dropping alpha here is five times faster than asking llvmpipe for RGB.
template <std::size_t sample_bytes>
void copy_without_alpha(const std::byte* from, std::byte* to, std::size_t pixels) {
  // Each alpha is overwritten by the next pixel's red.
  for (std::size_t x = 0; x + 1 < pixels; ++x) {
    std::memcpy(to + 3 * sample_bytes * x, from + 4 * sample_bytes * x, 4 * sample_bytes);
  }
  std::memcpy(to + 3 * sample_bytes * (pixels - 1), from + 4 * sample_bytes * (pixels - 1),
              3 * sample_bytes);
}

void copy_row(const std::byte* from, Image& target, ivec2 at, std::size_t pixels) {
  std::byte* const to =
      &target.bytes()[(std::size_t(at.y) * target.width() + at.x) * target.pixel_bytes()];
  if (target.channels() == 4) {
    std::memcpy(to, from, pixels * target.pixel_bytes());
    return;
  }
  constexpr std::array copies{copy_without_alpha<1>, copy_without_alpha<2>, copy_without_alpha<4>};
  copies.at(int(target.type()))(from, to, pixels);
}

}  // namespace

// llvmpipe hands each core 64 px blocks, so more cores need larger tiles to stay busy.
Tiles::Tiles(gl::Gpu& gpu, int side_px)
    : gpu_(gpu),
      side_px_(side_px > 0                                    ? side_px
               : gpu.device().is_software && core_count() > 4 ? 1024
                                                              : 512) {}

void Tiles::fill(ivec2 first, ivec2 end, Image& target, ivec2 origin,
                 const std::function<const gl::Texture&(const Tile&)>& draw) {
  constexpr std::array formats{gl::Format::rgba8, gl::Format::rgba16, gl::Format::rgba32f};
  const gl::Texture& output = texture(formats.at(int(target.type())), 0);
  const std::size_t texel_bytes = target.pixel_bytes() / target.channels() * 4;
  ivec2 read_at(0);
  ivec2 read_size(0);
  const auto copy_what_was_read = [&] {
    for (int row = 0; row < read_size.y; ++row) {
      copy_row(&read_back_[texel_bytes * read_size.x * row], target, read_at + ivec2(0, row),
               read_size.x);
    }
  };
  read_back_.resize(std::max(read_back_.size(), texel_bytes * side_px_ * side_px_));
  for (int y = first.y; y < end.y; y += side_px_) {
    for (int x = first.x; x < end.x; x += side_px_) {
      const Tile tile{{x, y}, glm::min(end - ivec2(x, y), side_px_), output};
      const gl::Texture& drawn = draw(tile);
      copy_what_was_read();  // While the device draws.
      read_at = origin + tile.origin;
      read_size = tile.size;
      gpu_.read(drawn, tile.size, read_back_.data());
    }
  }
  copy_what_was_read();
  gpu_.finish();
}

const gl::Texture& Tiles::upload(const Image& linear, const Tile& tile) {
  const std::size_t row_samples = std::size_t(side_px_) * linear.channels();
  std::vector<float> samples(row_samples * side_px_);
  for (int row = 0; row < tile.size.y; ++row) {
    std::copy_n(linear.pixel<float>(tile.origin.x, tile.origin.y + row),
                tile.size.x * linear.channels(), &samples[row * row_samples]);
  }
  gl::Texture& uploaded = texture(gl::Format::rgba32f, 1);
  uploaded.upload(samples.data(), linear.channels());
  return uploaded;
}

gl::Texture& Tiles::texture(gl::Format format, int index) {
  return textures_.try_emplace({format, index}, gl::TextureSpec{{side_px_, side_px_, 1}, format})
      .first->second;
}

}  // namespace skybake
