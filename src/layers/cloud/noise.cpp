#include "layers/cloud/noise.hpp"

namespace skybake {

gl::Texture bake_plain(gl::Gpu& gpu, std::string_view shader_path, const gl::TextureSpec& spec,
                       gl::Uniforms uniforms) {
  gl::Texture texture(spec);
  uniforms["u_texels"] = dvec3(spec.size);
  gpu.draw(gl::include(shader_path), uniforms, {&texture});
  if (spec.mipmapped) texture.make_mipmaps();
  return texture;
}

const gl::Texture& cloud_detail_noise(gl::Gpu& gpu, gl::Cache& cache) {
  return cache.get(gl::Key("cloud detail noise"), [&] {
    return bake_plain(gpu, "cloud/detail.glsl",
                      {ivec3(64), gl::Format::rg16f, gl::Shape::volume, gl::Wrap::repeat});
  });
}

}  // namespace skybake
