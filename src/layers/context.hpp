#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "gl/cache.hpp"
#include "gl/gpu.hpp"
#include "layers/layer.hpp"
#include "light/lighting.hpp"

namespace skybake {

/// Changes sampling, never shapes or brightness.
enum class Quality { draft, standard, high };
inline std::vector<std::string> quality_names() { return {"draft", "standard", "high"}; }

/// What all layers share while one frame is prepared.
struct Frame {
  gl::Gpu& gpu;
  gl::Cache& cache;
  const Scene& scene;
  Lighting& lighting;
  Quality quality;
  /// No pixel of the frame's views is wider. It may size a search, but never change a colour.
  double widest_pixel_rad;
};

/// The directions within `radius_rad` of `axis`.
struct Cap {
  dvec3 axis;
  double radius_rad;
  double solid_rad = 0;  ///< Within this, a confined layer hides all that is behind it.
};

/// Gathers one layer's struct for its shader, and runs its passes. The struct starts with the
/// layer's fields, `opacity`, `seed` (mixed, a uint), `to_world` and `to_local`. Layers of one type
/// must set the same members.
class LayerContext : public Frame {
 public:
  LayerContext(const Frame& frame, Layer& layer);

  const Layer& layer() const { return layer_; }
  const gl::Uniforms& members() const { return members_; }
  const std::string& defines() const { return defines_; }
  std::string struct_name() const;

  /// Adds a member to the struct, or replaces a field's value there.
  void set(const std::string& name, gl::Uniform value) { members_[name] = std::move(value); }
  void set(const std::string& name, const gl::Texture& texture) { members_[name] = &texture; }

  /// Leaves the layer out of this frame's shader, when it would show nothing.
  void skip() { is_skipped_ = true; }
  bool is_skipped() const { return is_skipped_; }

  /// Promises that the layer is clear from a few pixels beyond `cap`, dims all colours alike and
  /// needs no depth. It then gets a pass of its own, over only those pixels, which later frames
  /// reuse while its values stay the same.
  void confine_to(const Cap& cap) { cap_ = cap; }
  const std::optional<Cap>& cap() const { return cap_; }

  /// Compiles in code that only some presets need. Other layers of the type see the macro too.
  void define(std::string_view macro);

  /// Draws a file of `shaders/`, which may read the struct so far as `u_layer`, the light interface
  /// once that is supplied, and `extra`.
  void draw(std::string_view shader_path, const std::vector<const gl::Texture*>& targets,
            const gl::Uniforms& extra = {}, const gl::DrawOptions& options = {}) const;
  void dispatch(std::string_view shader_path, ivec3 groups, const gl::Uniforms& extra) const;

  /// A new texture, filled by draw() and given its mip levels.
  gl::Texture bake(std::string_view shader_path, const gl::TextureSpec& spec,
                   const gl::Uniforms& extra = {}) const;

 private:
  std::string pass_source(std::string_view shader_path) const;
  gl::Uniforms pass_uniforms(const gl::Uniforms& extra) const;

  const Layer& layer_;
  gl::Uniforms members_;
  std::string defines_;
  std::optional<Cap> cap_;
  bool is_skipped_ = false;
};

}  // namespace skybake
