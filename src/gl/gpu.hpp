#pragma once

#include <map>
#include <string>
#include <string_view>
#include <vector>

#include "gl/context.hpp"
#include "gl/program.hpp"
#include "gl/texture.hpp"
#include "gl/uniforms.hpp"

namespace skybake::gl {

struct DrawOptions {
  int level = 0;
  ivec2 extent{0, 0};  ///< Only this much of the target, from its first texel; zero is all.
};

/// Runs passes on one device. A program is compiled when its source is first seen, and kept.
class Gpu {
 public:
  /// See Context for `selector`.
  explicit Gpu(std::string_view selector);

  const DeviceInfo& device() const { return context_.device(); }
  /// How many textures one shader may read.
  int max_samplers() const { return max_samplers_; }

  /// Runs a fragment shader over every texel; output i goes to `targets[i]`. Volumes, arrays and
  /// cubes are drawn slice by slice, which the shader may read as `uniform int u_slice`.
  void draw(const std::string& source, const Uniforms& uniforms,
            const std::vector<const Texture*>& targets, const DrawOptions& options = {});

  /// Fills the levels after the first; not of a cube. glGenerateMipmap would do the same, but
  /// llvmpipe compiles its shader anew in every process, 70 ms for each kind of texture.
  void make_mipmaps(const Texture& texture);

  /// Runs a compute shader, and makes what it stored visible to later passes.
  void dispatch(const std::string& source, const Uniforms& uniforms, ivec3 groups);

  /// Copies the first `extent` of a flat texture out, as Texture::upload() takes it by default.
  void read(const Texture& texture, ivec2 extent, void* samples);

  /// Waits for the device. Throws SystemError if it failed or was reset.
  void finish();

 private:
  const Program& program(Stage stage, const std::string& source, const Uniforms& uniforms);

  Context context_;  // First, so that it outlives every handle.
  Handle vertex_array_;
  Handle framebuffer_;
  std::map<std::string, Program> programs_;
  int max_samplers_ = 0;
};

}  // namespace skybake::gl
