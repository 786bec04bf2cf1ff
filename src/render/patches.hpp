#pragma once

#include <cstddef>
#include <list>
#include <vector>

#include "gl/cache.hpp"
#include "render/stages.hpp"
#include "render/tiles.hpp"
#include "view/view.hpp"

namespace skybake {

/// Draws confined layers, each over only the part of a tile that it may cover. llvmpipe 22 runs
/// both sides of every branch, so a test inside the fused shader would save nothing.
class Patches {
 public:
  explicit Patches(gl::Gpu& gpu) : gpu_(gpu) {}

  /// Forgets what the last frame did not use.
  void start_frame();

  /// Adds each layer's patch to `uniforms`, valid until the next call.
  void draw(const std::vector<ConfinedLayer>& layers, const View& view, const Tiles::Tile& tile,
            gl::Uniforms& uniforms);

 private:
  struct Rect {
    ivec2 origin;
    ivec2 size;
  };
  struct Patch {
    gl::Texture color;
    gl::Texture distance_m;
  };

  Rect covered_part(const Cap& cap, const View& view, const Tiles::Tile& tile);
  Patch draw_patch(const ConfinedLayer& layer, const View& view, const Rect& rect);

  gl::Gpu& gpu_;
  gl::Cache cache_;
  std::size_t cached_pixels_ = 0;  ///< In this frame.
  std::list<Patch> uncached_;
};

}  // namespace skybake
