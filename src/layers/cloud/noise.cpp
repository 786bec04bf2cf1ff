#include "layers/cloud/noise.hpp"

namespace skybake {

gl::Texture bake_plain(gl::Gpu& gpu, std::string_view shader_path, const gl::TextureSpec& spec,
                       gl::Uniforms uniforms, const std::string& defines) {
  gl::Texture texture(spec);
  uniforms["u_texels"] = dvec3(spec.size);
  gpu.draw(defines + gl::include(shader_path), uniforms, {&texture});
  if (spec.mipmapped) gpu.make_mipmaps(texture);
  return texture;
}

void standardise(std::span<float> samples, std::size_t channels) {
  for (std::size_t channel = 0; channel < channels; ++channel) {
    dvec3 sums(0);
    for (std::size_t i = channel; i < samples.size(); i += channels) {
      sums += dvec3(1, samples[i], samples[i] * samples[i]);
    }
    const double mean = sums.y / sums.x;
    const double scale = 1 / std::sqrt(sums.z / sums.x - mean * mean);
    for (std::size_t i = channel; i < samples.size(); i += channels) {
      samples[i] = float((samples[i] - mean) * scale);
    }
  }
}

const gl::Texture& cloud_detail_noise(gl::Gpu& gpu, gl::Cache& cache) {
  return cache.get(gl::Key("cloud detail noise"), [&] {
    return bake_plain(gpu, "cloud/detail.glsl",
                      {ivec3(64), gl::Format::rg16f, gl::Shape::volume, gl::Wrap::repeat});
  });
}

}  // namespace skybake
