#include "layers/image/piece.hpp"

#include <algorithm>
#include <limits>

#include "image/srgb_codes.hpp"

namespace skybake {
namespace {

using glm::vec4;

template <class Code>
void read_codes(const Code* pixel, std::ptrdiff_t stride, bool has_alpha, std::span<vec4> texels) {
  const float* linear = linear_by_code<Code>().data();
  for (std::size_t i = 0; i < texels.size(); ++i) {
    const Code* codes = pixel + std::ptrdiff_t(i) * stride;
    texels[i] = vec4(linear[codes[0]], linear[codes[1]], linear[codes[2]], 1);
    if (has_alpha) texels[i] *= float(codes[3]) / std::numeric_limits<Code>::max();
  }
}

// An infinity is nearly always a sun that overflowed a half float.
float made_sound(float light) {
  return std::isinf(light) && light > 0 ? 65504 : light > 0 ? std::min(light, 1e30F) : 0;
}

void read_floats(const float* pixel, std::ptrdiff_t stride, bool has_alpha,
                 std::span<vec4> texels) {
  for (std::size_t i = 0; i < texels.size(); ++i) {
    const float* light = pixel + std::ptrdiff_t(i) * stride;
    texels[i] = vec4(made_sound(light[0]), made_sound(light[1]), made_sound(light[2]),
                     has_alpha ? std::min(made_sound(light[3]), 1.0F) : 1);
  }
}

}  // namespace

void Piece::read(ivec2 first, ivec2 step, int count, vec4* texels) const {
  const ivec2 at = origin + first;
  const std::ptrdiff_t stride =
      (std::ptrdiff_t(step.y) * image->width() + step.x) * image->channels();
  const bool has_alpha = image->channels() == 4;
  const std::span out(texels, count);
  switch (image->type()) {
    case SampleType::u8:
      return read_codes(image->pixel<std::uint8_t>(at.x, at.y), stride, has_alpha, out);
    case SampleType::u16:
      return read_codes(image->pixel<std::uint16_t>(at.x, at.y), stride, has_alpha, out);
    case SampleType::f32:
      return read_floats(image->pixel<float>(at.x, at.y), stride, has_alpha, out);
  }
}

vec4 Piece::sample(dvec2 at) const {
  const dvec2 texel = glm::clamp((at + 1.0) / 2.0 * dvec2(size) - 0.5, dvec2(0), dvec2(size - 1));
  const ivec2 low(texel);
  const ivec2 high = glm::min(low + 1, size - 1);
  std::array<vec4, 4> corners;
  read(low, {high.x - low.x, 0}, 2, &corners[0]);
  read({low.x, high.y}, {high.x - low.x, 0}, 2, &corners[2]);
  const glm::vec2 share(texel - dvec2(low));
  return glm::mix(glm::mix(corners[0], corners[1], share.x),
                  glm::mix(corners[2], corners[3], share.x), share.y);
}

}  // namespace skybake
