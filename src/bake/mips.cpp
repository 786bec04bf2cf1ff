#include "bake/mips.hpp"

#include <algorithm>

#include "bake/cube_grid.hpp"
#include "image/srgb_codes.hpp"
#include "support/color.hpp"
#include "support/parallel.hpp"

namespace skybake {
namespace {

glm::vec4 premultiplied(const Image& face, int x, int y) {
  const bool has_alpha = face.channels() == 4;
  if (face.type() == SampleType::f32) {
    const auto* texel = face.pixel<float>(x, y);
    return {texel[0], texel[1], texel[2], has_alpha ? texel[3] : 1};
  }
  const std::vector<float>& linear = linear_by_code<std::uint8_t>();
  const auto* texel = face.pixel<std::uint8_t>(x, y);
  // Clear texels keep a trace of weight, so that the colour spread into them lasts.
  const float alpha = has_alpha ? std::max(texel[3] / 255.0F, 1e-6F) : 1;
  return alpha * glm::vec4(linear[texel[0]], linear[texel[1]], linear[texel[2]], 1);
}

/// Rows of the level below one of `side`, in floats. An odd side makes texels share a row or a
/// column. `parts` hold the rows that they cover.
Cube halved_rows(const Cube& parts, int side, int first, int count) {
  const int half = side / 2;
  const int channels = parts[0].channels();
  const double ratio = double(side) / half;
  const int top = first * side / half;
  Cube smaller;
  for (Image& face : smaller) face = Image(half, count, channels, SampleType::f32);
  parallel_for(count, [&](int index) {
    const int y = first + index;
    for (int x = 0; x < half; ++x) {
      std::array<glm::vec4, 6> sums{};
      float total = 0;
      for (int row = y * side / half; row * half < (y + 1) * side; ++row) {
        for (int column = x * side / half; column * half < (x + 1) * side; ++column) {
          const dvec2 low = glm::max(dvec2(column, row), dvec2(x, y) * ratio);
          const dvec2 high = glm::min(dvec2(column + 1, row + 1), dvec2(x + 1, y + 1) * ratio);
          const float weight = solid_angle_between(low, high, side);
          for (int face = 0; face < 6; ++face)
            sums[face] += weight * premultiplied(parts[face], column, row - top);
          total += weight;
        }
      }
      for (int face = 0; face < 6; ++face) {
        for (int c = 0; c < channels; ++c)
          smaller[face].pixel<float>(x, index)[c] = sums[face][c] / total;
      }
    }
  });
  return smaller;
}

BandedCube halved(const BandedCube& cube) {
  constexpr int rows_per_step = 32;
  const int side = cube[0].width();
  const int half = side / 2;
  BandedCube smaller;
  for (BandedImage& face : smaller) face = cube[0].sibling(half, SampleType::f32);
  for (int first = 0; first < half; first += rows_per_step) {
    const int count = std::min(rows_per_step, half - first);
    const int top = first * side / half;
    const int bottom = ((first + count) * side + half - 1) / half;
    Cube parts;
    for (int face = 0; face < 6; ++face) parts[face] = cube[face].rows(top, bottom - top);
    const Cube bands = halved_rows(parts, side, first, count);
    for (int face = 0; face < 6; ++face) smaller[face].set_rows(first, bands[face]);
  }
  return smaller;
}

Image as_bytes(const Image& linear) {
  const int channels = linear.channels();
  Image encoded(linear.width(), linear.height(), channels, SampleType::u8);
  const std::span<const float> from = linear.samples<float>();
  const std::span<std::uint8_t> to = encoded.samples<std::uint8_t>();
  for (std::size_t at = 0; at < from.size(); at += channels) {
    const float alpha = channels == 4 ? from[at + 3] : 1;
    for (int c = 0; c < channels; ++c) {
      to[at + c] = std::lround(255 * (c == 3 ? alpha : srgb_from_linear(from[at + c] / alpha)));
    }
  }
  return encoded;
}

void turn_to_bytes(BandedImage& face) {
  BandedImage encoded = face.sibling(face.width(), SampleType::u8);
  face.for_each_band(
      [&](const Image& band, int first_row) { encoded.set_rows(first_row, as_bytes(band)); });
  face = std::move(encoded);
}

}  // namespace

std::vector<BandedCube> mip_chain(BandedCube base) {
  std::vector<BandedCube> levels;
  levels.push_back(std::move(base));
  while (levels.back()[0].width() > 1) levels.push_back(halved(levels.back()));
  if (levels[0][0].type() == SampleType::f32) return levels;
  parallel_for(6, [&](std::size_t face) {
    for (std::size_t i = 1; i < levels.size(); ++i) turn_to_bytes(levels[i][face]);
  });
  return levels;
}

}  // namespace skybake
