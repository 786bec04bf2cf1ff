#include "bake/mips.hpp"

#include <algorithm>

#include "bake/cube_grid.hpp"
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
  static const std::array<float, 256> linear = [] {
    std::array<float, 256> table{};
    for (int code = 0; code < 256; ++code) table[code] = linear_from_srgb(code / 255.0);
    return table;
  }();
  const auto* texel = face.pixel<std::uint8_t>(x, y);
  // Clear texels keep a trace of weight, so that the colour spread into them lasts.
  const float alpha = has_alpha ? std::max(texel[3] / 255.0F, 1e-6F) : 1;
  return alpha * glm::vec4(linear[texel[0]], linear[texel[1]], linear[texel[2]], 1);
}

/// In floats, whatever `cube` holds. An odd side makes texels share a row or a column.
Cube halved(const Cube& cube) {
  const int side = cube[0].width();
  const int half = side / 2;
  const int channels = cube[0].channels();
  const double ratio = double(side) / half;
  Cube smaller;
  for (Image& face : smaller) face = Image(half, half, channels, SampleType::f32);
  parallel_for(half, [&](int y) {
    for (int x = 0; x < half; ++x) {
      std::array<glm::vec4, 6> sums{};
      float total = 0;
      for (int row = y * side / half; row * half < (y + 1) * side; ++row) {
        for (int column = x * side / half; column * half < (x + 1) * side; ++column) {
          const dvec2 low = glm::max(dvec2(column, row), dvec2(x, y) * ratio);
          const dvec2 high = glm::min(dvec2(column + 1, row + 1), dvec2(x + 1, y + 1) * ratio);
          const float weight = solid_angle_between(low, high, side);
          for (int face = 0; face < 6; ++face)
            sums[face] += weight * premultiplied(cube[face], column, row);
          total += weight;
        }
      }
      for (int face = 0; face < 6; ++face) {
        for (int c = 0; c < channels; ++c)
          smaller[face].pixel<float>(x, y)[c] = sums[face][c] / total;
      }
    }
  });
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

}  // namespace

std::vector<Cube> mip_chain(Cube base) {
  std::vector<Cube> levels;
  levels.push_back(std::move(base));
  while (levels.back()[0].width() > 1) levels.push_back(halved(levels.back()));
  if (levels[0][0].type() == SampleType::f32) return levels;
  parallel_for(6, [&](std::size_t face) {
    for (std::size_t i = 1; i < levels.size(); ++i) levels[i][face] = as_bytes(levels[i][face]);
  });
  return levels;
}

}  // namespace skybake
