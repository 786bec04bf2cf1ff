#pragma once

#include <cstddef>
#include <memory>
#include <vector>

#include "gl/cache.hpp"
#include "render/passes.hpp"
#include "render/tiles.hpp"
#include "view/view.hpp"

namespace skybake {

/// Draws the passes of a tile, each over only the part that it may cover, and keeps those that come
/// out the same frame after frame.
class Patches {
 public:
  explicit Patches(gl::Gpu& gpu) : gpu_(gpu) {}

  /// Forgets what the last frame did not use.
  void start_frame();

  /// Gives the texture that holds the last pass's pixels, which is valid until the next call.
  const gl::Texture& draw(std::vector<Pass>& passes, const View& view, const Tiles::Tile& tile);

  /// The rows from x up to y. Above them the view misses `cap`; below, it lies in the solid part.
  ivec2 partly_covered_rows(const Cap& cap, const View& view);

 private:
  struct Rect {
    ivec2 origin;
    ivec2 size;
  };
  struct Patch {
    gl::Texture color;
    gl::Texture nearness_per_m;
    Rect rect;
  };

  const std::vector<glm::vec4>& cell_directions(const View& view);
  Rect covered_part(const Cap& cap, const View& view, const Rect& area);
  bool is_worth_keeping(const gl::Key& key, ivec2 size);
  const gl::Texture& draw_last(Pass& pass, const Tiles::Tile& tile);
  const Patch& patch_of(const Pass& pass, const View& view, const Rect& rect,
                        std::unique_ptr<Patch>& transient);
  /// Into the textures of `patch`, if there is one and they are large enough.
  std::unique_ptr<Patch> draw_patch(const Pass& pass, const View& view, const Rect& rect,
                                    std::unique_ptr<Patch> patch);

  gl::Gpu& gpu_;
  gl::Cache cache_;
  std::size_t kept_pixels_ = 0;  ///< In this frame.
  /// One for each pass. New textures for each tile would fragment the heap by megabytes a tile.
  std::vector<std::unique_ptr<Patch>> transient_;
};

}  // namespace skybake
