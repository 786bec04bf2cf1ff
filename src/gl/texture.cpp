#include "gl/texture.hpp"

#include <glad/gl.h>

#include <algorithm>
#include <array>
#include <bit>

#include "gl/upload_rows.hpp"
#include "support/errors.hpp"

namespace skybake::gl {
namespace {

struct FormatRow {
  GLenum internal;
  int channels;
  GLenum sample;
  int sample_bytes;
};

const FormatRow& row_of(Format format) {
  static constexpr std::array<FormatRow, 11> rows{{{GL_R8, 1, GL_UNSIGNED_BYTE, 1},
                                                   {GL_RGBA8, 4, GL_UNSIGNED_BYTE, 1},
                                                   {GL_SRGB8_ALPHA8, 4, GL_UNSIGNED_BYTE, 1},
                                                   {GL_RGBA16, 4, GL_UNSIGNED_SHORT, 2},
                                                   {GL_R16F, 1, GL_FLOAT, 4},
                                                   {GL_RG16F, 2, GL_FLOAT, 4},
                                                   {GL_RGBA16F, 4, GL_FLOAT, 4},
                                                   {GL_R32F, 1, GL_FLOAT, 4},
                                                   {GL_RG32F, 2, GL_FLOAT, 4},
                                                   {GL_RGBA32F, 4, GL_FLOAT, 4},
                                                   {GL_R32I, 1, GL_INT, 4}}};
  return rows.at(std::size_t(format));
}

GLenum layout_of(Format format, int channels) {
  if (format == Format::r32i) return GL_RED_INTEGER;
  return std::array<GLenum, 4>{GL_RED, GL_RG, GL_RGB, GL_RGBA}.at(channels - 1);
}

void set_sampling(GLenum target, const TextureSpec& spec) {
  const GLint filter = spec.format == Format::r32i ? GL_NEAREST : GL_LINEAR;
  glTexParameteri(target, GL_TEXTURE_MAG_FILTER, filter);
  glTexParameteri(target, GL_TEXTURE_MIN_FILTER, spec.mipmapped ? GL_LINEAR_MIPMAP_LINEAR : filter);
  const auto mode = [](bool repeats) { return repeats ? GL_REPEAT : GL_CLAMP_TO_EDGE; };
  glTexParameteri(target, GL_TEXTURE_WRAP_S, mode(spec.wrap != Wrap::clamp));
  glTexParameteri(target, GL_TEXTURE_WRAP_T,
                  mode(spec.wrap == Wrap::repeat || spec.wrap == Wrap::repeat_xy));
  glTexParameteri(target, GL_TEXTURE_WRAP_R, mode(spec.wrap == Wrap::repeat));
}

}  // namespace

Texture::Texture(const TextureSpec& spec) : spec_(spec) {
  GLuint name = 0;
  glGenTextures(1, &name);
  handle_ = Handle(name, [](GLuint released) { glDeleteTextures(1, &released); });
  bind();
  note_write();
  const ivec3 size = spec.size;
  const int longest = std::max({size.x, size.y, spec.shape == Shape::volume ? size.z : 1});
  const int levels = spec.mipmapped ? int(std::bit_width(unsigned(longest))) : 1;
  if (spec.shape == Shape::volume || spec.shape == Shape::array) {
    glTexStorage3D(target(), levels, internal_format(), size.x, size.y, size.z);
  } else {
    glTexStorage2D(target(), levels, internal_format(), size.x, size.y);
  }
  set_sampling(target(), spec);
  if (const GLenum error = glGetError(); error != GL_NO_ERROR) {
    throw SystemError("the device cannot hold a {}x{}x{} texture (GL error {:#x}). Use less.",
                      size.x, size.y, size.z, error);
  }
}

void Texture::note_write() const {
  static std::size_t writes = 0;
  revision_ = ++writes;
}

unsigned Texture::target() const {
  return std::array<GLenum, 4>{GL_TEXTURE_2D, GL_TEXTURE_3D, GL_TEXTURE_2D_ARRAY,
                               GL_TEXTURE_CUBE_MAP}[std::size_t(spec_.shape)];
}

unsigned Texture::internal_format() const { return row_of(spec_.format).internal; }

unsigned Texture::channel_layout() const {
  return layout_of(spec_.format, row_of(spec_.format).channels);
}

unsigned Texture::sample_type() const { return row_of(spec_.format).sample; }

const char* Texture::sampler_type() const {
  const char* const integer_type =
      std::array{"isampler2D", "isampler3D", "isampler2DArray", "isamplerCube"}[int(spec_.shape)];
  return spec_.format == Format::r32i ? integer_type : integer_type + 1;
}

ivec3 Texture::size_at(int level) const {
  const ivec3 shifts(level, level, spec_.shape == Shape::volume ? level : 0);
  return glm::max(spec_.size >> shifts, 1);
}

void Texture::upload(const void* samples, int channels, int level) {
  const FormatRow& row = row_of(spec_.format);
  if (channels == 0) channels = row.channels;
  const GLenum layout = layout_of(spec_.format, channels);
  const ivec3 size = size_at(level);
  bind();
  note_write();
  if (spec_.shape == Shape::volume || spec_.shape == Shape::array) {
    glTexSubImage3D(target(), level, 0, 0, 0, size.x, size.y, size.z, layout, row.sample, samples);
    return;
  }
  const std::size_t face_bytes = std::size_t(size.x) * size.y * channels * row.sample_bytes;
  for (int face = 0; face < size.z; ++face) {
    glTexSubImage2D(spec_.shape == Shape::cube ? GL_TEXTURE_CUBE_MAP_POSITIVE_X + face : target(),
                    level, 0, 0, size.x, size.y, layout, row.sample,
                    static_cast<const char*>(samples) + face * face_bytes);
  }
}

void upload_rows(Texture& texture, const void* samples, int first_row, int row_count, int face) {
  const bool is_cube = texture.spec().shape == Shape::cube;
  glBindTexture(texture.target(), texture.id());
  texture.note_write();
  glTexSubImage2D(is_cube ? GL_TEXTURE_CUBE_MAP_POSITIVE_X + face : texture.target(), 0, 0,
                  first_row, texture.spec().size.x, row_count, texture.channel_layout(),
                  texture.sample_type(), samples);
}

void Texture::download(void* samples, int level) const {
  bind();
  glGetTexImage(target(), level, channel_layout(), sample_type(), samples);
}

std::vector<glm::vec4> Texture::read(int level) const {
  const ivec3 size = size_at(level);
  std::vector<glm::vec4> texels(std::size_t(size.x) * size.y * size.z);
  bind();
  glGetTexImage(target(), level, GL_RGBA, GL_FLOAT, texels.data());
  return texels;
}

void Texture::show_only_level(int level) const {
  bind();
  glTexParameteri(target(), GL_TEXTURE_BASE_LEVEL, level);
  glTexParameteri(target(), GL_TEXTURE_MIN_FILTER, GL_LINEAR);
}

void Texture::show_all_levels() const {
  bind();
  glTexParameteri(target(), GL_TEXTURE_BASE_LEVEL, 0);
  set_sampling(target(), spec_);
}

void Texture::bind() const { glBindTexture(target(), id()); }

}  // namespace skybake::gl
