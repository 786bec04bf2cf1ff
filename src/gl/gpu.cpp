#include "gl/gpu.hpp"

#include <glad/gl.h>

#include <array>

#include "support/errors.hpp"
#include "support/interrupt.hpp"

namespace skybake::gl {
namespace {

void attach_slice(GLenum attachment, const Texture& texture, int level, int slice) {
  switch (texture.spec().shape) {
    case Shape::flat:
      glFramebufferTexture2D(GL_FRAMEBUFFER, attachment, GL_TEXTURE_2D, texture.id(), level);
      break;
    case Shape::cube:
      glFramebufferTexture2D(GL_FRAMEBUFFER, attachment, GL_TEXTURE_CUBE_MAP_POSITIVE_X + slice,
                             texture.id(), level);
      break;
    default:
      glFramebufferTextureLayer(GL_FRAMEBUFFER, attachment, texture.id(), level, slice);
  }
}

void check_for_errors() {
  if (const GLenum error = glGetError(); error != GL_NO_ERROR) {
    throw SystemError("the device failed (GL error {:#x}). Try a smaller size or another --device.",
                      error);
  }
}

}  // namespace

Gpu::Gpu(std::string_view selector) : context_(selector) {
  GLuint id = 0;
  glGenVertexArrays(1, &id);
  vertex_array_ = Handle(id, [](GLuint released) { glDeleteVertexArrays(1, &released); });
  glBindVertexArray(id);
  glGenFramebuffers(1, &id);
  framebuffer_ = Handle(id, [](GLuint released) { glDeleteFramebuffers(1, &released); });
  glBindFramebuffer(GL_FRAMEBUFFER, id);
  glPixelStorei(GL_PACK_ALIGNMENT, 1);
  glPixelStorei(GL_UNPACK_ALIGNMENT, 1);
  glEnable(GL_TEXTURE_CUBE_MAP_SEAMLESS);
  glDisable(GL_DITHER);
  // The operation is a plain copy, but with it llvmpipe compiles each shader once and not twice.
  if (device().is_software) glEnable(GL_COLOR_LOGIC_OP);
  glGetIntegerv(GL_MAX_TEXTURE_IMAGE_UNITS, &max_samplers_);
}

void Gpu::draw(const std::string& source, const Uniforms& uniforms,
               const std::vector<const Texture*>& targets, const DrawOptions& options) {
  throw_if_interrupted();
  const Program& shader = program(Stage::fragment, source, uniforms);
  shader.use(uniforms);
  for (const Texture* target : targets) target->note_write();
  const ivec3 size = targets.at(0)->size_at(options.level);
  const ivec2 extent = options.extent.x > 0 ? options.extent : ivec2(size);
  glViewport(0, 0, extent.x, extent.y);
  shader.set("u_extent", dvec2(extent));
  std::vector<GLenum> attachments;
  for (std::size_t i = 0; i < targets.size(); ++i) attachments.push_back(GL_COLOR_ATTACHMENT0 + i);
  glDrawBuffers(attachments.size(), attachments.data());
  for (int slice = 0; slice < size.z; ++slice) {
    for (std::size_t i = 0; i < targets.size(); ++i) {
      attach_slice(attachments[i], *targets[i], options.level, slice);
    }
    shader.set("u_slice", slice);
    glDrawArrays(GL_TRIANGLES, 0, 3);
  }
  for (const GLenum attachment : attachments)
    glFramebufferTexture(GL_FRAMEBUFFER, attachment, 0, 0);
  glFlush();  // The device starts on it while the caller goes on.
  check_for_errors();
}

void Gpu::make_mipmaps(const Texture& texture) {
  constexpr std::array places{"uvw.xy", "uvw", "vec3(uvw.xy, u_slice)"};
  const std::string source =
      fmt::format("#define SAMPLER {}\n#define AT {}\n{}", texture.sampler_type(),
                  places.at(int(texture.spec().shape)), include("common/halve.glsl"));
  for (int level = 0; texture.size_at(level + 1) != texture.size_at(level); ++level) {
    texture.show_only_level(level);
    draw(source, {{"u_texture", &texture}, {"u_size", dvec3(texture.size_at(level + 1))}},
         {&texture}, {.level = level + 1});
  }
  texture.show_all_levels();
}

void Gpu::dispatch(const std::string& source, const Uniforms& uniforms, ivec3 groups) {
  throw_if_interrupted();
  program(Stage::compute, source, uniforms).use(uniforms);
  glDispatchCompute(groups.x, groups.y, groups.z);
  glMemoryBarrier(GL_ALL_BARRIER_BITS);
  check_for_errors();
}

void Gpu::read(const Texture& texture, ivec2 extent, void* samples) {
  attach_slice(GL_COLOR_ATTACHMENT0, texture, 0, 0);
  glReadPixels(0, 0, extent.x, extent.y, texture.channel_layout(), texture.sample_type(), samples);
  check_for_errors();
}

void Gpu::finish() {
  glFinish();
  if (GLAD_GL_ARB_robustness != 0 && glGetGraphicsResetStatusARB() != GL_NO_ERROR) {
    throw SystemError("{} was reset while drawing. Try --quality draft or --device software.",
                      device().name);
  }
  check_for_errors();
}

const Program& Gpu::program(Stage stage, const std::string& source, const Uniforms& uniforms) {
  static const Uniforms none;
  const bool uses_flat_inputs = stage == Stage::fragment && device().is_software;
  return programs_.try_emplace(source, stage, source, uses_flat_inputs ? uniforms : none)
      .first->second;
}

}  // namespace skybake::gl
