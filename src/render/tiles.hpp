#pragma once

#include <cstddef>
#include <functional>
#include <map>
#include <vector>

#include "gl/gpu.hpp"
#include "image/image.hpp"

namespace skybake {

/// Cuts a picture into tiles, which bounds memory and keeps a GPU's watchdog quiet.
class Tiles {
 public:
  struct Tile {
    ivec2 origin;  ///< In the picture.
    ivec2 size;
    const gl::Texture& output;
  };

  /// A `side_px` of 0 suits the device.
  Tiles(gl::Gpu& gpu, int side_px);

  int side_px() const { return side_px_; }

  /// Has `draw` give each tile of a picture's pixels from `first` up to `end`, in its `output` or a
  /// texture of that format, and copies it to `target`, where the picture starts at `origin`.
  void fill(ivec2 first, ivec2 end, Image& target, ivec2 origin,
            const std::function<const gl::Texture&(const Tile&)>& draw);

  /// The tile's part of a float image, in a texture.
  const gl::Texture& upload(const Image& linear, const Tile& tile);

 private:
  gl::Texture& texture(gl::Format format, int index);

  gl::Gpu& gpu_;
  int side_px_;
  std::map<std::pair<gl::Format, int>, gl::Texture> textures_;
  std::vector<std::byte> read_back_;
};

}  // namespace skybake
