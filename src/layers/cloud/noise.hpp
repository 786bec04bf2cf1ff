#pragma once

#include <span>
#include <string_view>

#include "gl/cache.hpp"
#include "gl/gpu.hpp"

namespace skybake {

/// A new texture, filled by a file of `shaders/` that reads neither a layer nor the light, and so
/// is compiled once for all presets. The shader may read the size as `uniform vec3 u_texels`.
gl::Texture bake_plain(gl::Gpu& gpu, std::string_view shader_path, const gl::TextureSpec& spec,
                       gl::Uniforms uniforms = {}, const std::string& defines = "");

/// Brings each of the interleaved channels to a mean of 0 and a deviation of 1.
void standardise(std::span<float> samples, std::size_t channels);

/// A volume that repeats on all axes, with billows in red and wisps in green. Each has a mean of
/// about 0 and a deviation of about 1, and its largest features are a quarter of the period wide.
const gl::Texture& cloud_detail_noise(gl::Gpu& gpu, gl::Cache& cache);

}  // namespace skybake
