#include "layers/space/planet_profiles.hpp"

#include <algorithm>
#include <vector>

#include "support/color.hpp"
#include "support/random.hpp"

namespace skybake {
namespace {

// Octaves of random levels joined by eased steps, for x from 0 to 1; within about -1 to 1.
double stripes(double x, double count, double gain, unsigned seed) {
  double sum = 0;
  double amplitude = 1;
  for (std::uint64_t octave = 0; octave < 6; ++octave) {
    const double at = x * count + 0.37 * double(octave + 1);
    const auto level = [&](std::uint64_t index) {
      return Random(std::uint64_t(seed) << 32 | octave << 16 | index).uniform(-1, 1);
    };
    const auto index = std::uint64_t(at);
    sum += amplitude *
           glm::mix(level(index), level(index + 1), glm::smoothstep(0.2, 0.8, glm::fract(at)));
    count *= 2.3;
    amplitude *= gain;
  }
  return sum;
}

gl::Texture as_texture(gl::Gpu& gpu, const std::vector<glm::vec4>& row) {
  gl::Texture texture({.size = {int(row.size()), 1, 1}, .mipmapped = true});
  texture.upload(row.data());
  gpu.make_mipmaps(texture);
  return texture;
}

}  // namespace

gl::Texture ring_profile(gl::Gpu& gpu, unsigned seed, double density) {
  constexpr int width = 1024;
  Random random(seed);
  const double dense_from = random.uniform(0.15, 0.3);
  const double division = random.uniform(0.55, 0.75);
  const double thin_gap = random.uniform(0.85, 0.95);
  std::vector<glm::vec4> row(std::size_t(2) * width, glm::vec4(0));
  for (int texel = 0; texel < width; ++texel) {
    const double x = (texel + 0.5) / width;
    const auto gap = [&](double middle, double half_width) {
      return glm::smoothstep(0.7 * half_width, half_width, std::abs(x - middle));
    };
    // As Saturn's: a faint inner ring, a dense one, a division, and a thinner outer ring.
    const double dense = glm::smoothstep(dense_from - 0.03, dense_from + 0.08, x);
    const double depth = density * glm::mix(0.07, x < division ? 1.3 : 0.5, dense) *
                         std::exp(0.75 * stripes(x, 9, 0.75, seed)) *
                         (0.04 + 0.96 * gap(division, 0.028)) * gap(thin_gap, 0.005) *
                         glm::smoothstep(0.0, 0.05, x);
    const double warmth = 0.5 * dense + 0.3 * stripes(x, 4, 0.6, seed + 1);
    const Color color = glm::mix(Color(0.7, 0.74, 0.8), Color(1, 0.88, 0.72), warmth) * 0.85 *
                        std::exp(0.3 * stripes(x, 11, 0.8, seed + 2));
    row[width / 2 + texel] = dvec4(color * depth, depth);
  }
  return as_texture(gpu, row);
}

gl::Texture belt_profile(gl::Gpu& gpu, unsigned seed) {
  constexpr int width = 1024;
  Random random(seed);
  const double belts = random.uniform(3.5, 6.5);
  const double phase = random.uniform(0, 2 * pi);
  std::vector<glm::vec4> row;
  for (int texel = 0; texel < width; ++texel) {
    const double x = (texel + 0.5) / width;
    // The wave makes sure that every seed has both dark belts and bright zones.
    const double wave = std::sin(2 * pi * belts * x + phase + 1.2 * stripes(x, 5, 0.3, seed + 1));
    const double tone = 0.45 + 0.22 * std::tanh(2 * wave) + 0.2 * stripes(x, 13, 0.6, seed);
    row.emplace_back(float(std::clamp(tone, 0.0, 1.0)));
  }
  return as_texture(gpu, row);
}

}  // namespace skybake
