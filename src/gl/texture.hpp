#pragma once

#include <vector>

#include "gl/handle.hpp"
#include "support/math.hpp"

namespace skybake::gl {

enum class Format { r8, rgba8, srgba8, rgba16, r16f, rg16f, rgba16f, r32f, rg32f, rgba32f, r32i };
enum class Shape { flat, volume, array, cube };
enum class Wrap { clamp, repeat, repeat_x, repeat_xy };

struct TextureSpec {
  ivec3 size{1, 1, 1};  ///< z counts a volume's slices, an array's layers or a cube's six faces.
  Format format = Format::rgba32f;
  Shape shape = Shape::flat;
  Wrap wrap = Wrap::clamp;
  bool mipmapped = false;
};

/// Filtered linearly, unless it holds integers. Shaders must name the level that they sample.
class Texture {
 public:
  explicit Texture(const TextureSpec& spec);

  const TextureSpec& spec() const { return spec_; }
  unsigned id() const { return handle_.id(); }
  unsigned target() const;
  unsigned internal_format() const;
  unsigned channel_layout() const;
  unsigned sample_type() const;
  /// The type by which GLSL declares it.
  const char* sampler_type() const;
  ivec3 size_at(int level) const;

  /// Fills a level, slice after slice. Samples are bytes for 8-bit formats, 16-bit integers for
  /// rgba16, ints for r32i and floats for the rest; `channels` defaults to the format's own.
  void upload(const void* samples, int channels = 0, int level = 0);
  /// Copies a level out, in the form that upload() takes by default.
  void download(void* samples, int level = 0) const;
  /// A level of a texture that is not a cube, as four floats a texel.
  std::vector<glm::vec4> read(int level = 0) const;
  /// Shaders then read that as level 0, and no other, so that the next can be drawn.
  void show_only_level(int level) const;
  void show_all_levels() const;

  /// Stands for the texels in a cache's key: no other texture has it, and each write changes it.
  std::size_t revision() const { return revision_; }
  void note_write() const;

 private:
  void bind() const;

  TextureSpec spec_;
  Handle handle_;
  mutable std::size_t revision_ = 0;
};

}  // namespace skybake::gl
