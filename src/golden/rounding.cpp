#include "golden/rounding.hpp"

#include <algorithm>

namespace skybake {
namespace {

constexpr int block_side_px = 8;  // A whole period of an ordered dither.

struct Block {
  float least = 255;
  float most = 0;
  float sum = 0;

  bool is_flat() const { return least == most; }
  bool is_clipped() const { return least == 0 || most == 255; }
};

/// For each block of a row of them, and each channel.
std::vector<Block> blocks_of(const Image& image, int top, int height, int channels) {
  std::vector<Block> blocks(std::size_t(image.width() / block_side_px + 1) * channels);
  std::vector<float> row(std::size_t(image.width()) * channels);
  for (int y = top; y < top + height; ++y) {
    read_row(image, y, channels, row);
    for (int x = 0; x < image.width(); ++x) {
      for (int c = 0; c < channels; ++c) {
        Block& block = blocks[x / block_side_px * channels + c];
        const float code = row[x * channels + c];
        block = {std::min(block.least, code), std::max(block.most, code), block.sum + code};
      }
    }
  }
  return blocks;
}

}  // namespace

dvec4 sum_due_to_rounding(const Difference& difference) {
  const int channels = difference.channels();
  dvec4 sum(0);
  for (int top = 0; top < difference.height(); top += block_side_px) {
    const int height = std::min(block_side_px, difference.height() - top);
    const std::vector<Block> expected = blocks_of(difference.expected(), top, height, channels);
    const std::vector<Block> actual = blocks_of(difference.actual(), top, height, channels);
    // Half a code, and room for the chance of so few pixels.
    const float most = 0.625F * block_side_px * float(height);
    for (std::size_t i = 0; i < expected.size(); ++i) {
      const bool is_explained =
          expected[i].is_flat() != actual[i].is_flat() ||
          (!actual[i].is_flat() && (expected[i].is_clipped() || actual[i].is_clipped()));
      if (is_explained)
        sum[int(i) % channels] += std::clamp(actual[i].sum - expected[i].sum, -most, most);
    }
  }
  return sum;
}

}  // namespace skybake
