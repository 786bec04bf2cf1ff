#include "gl/program.hpp"

#include <glad/gl.h>

#include <algorithm>
#include <array>
#include <sstream>

#include "gl/flat_inputs.hpp"
#include "support/embedded.hpp"
#include "support/errors.hpp"

namespace skybake::gl {
namespace {

constexpr std::string_view include_start = "#include \"";
// GL 4.3 promises 128, less the position and what packing wastes.
constexpr int max_flat_components = 116;

// GLSL knows files only by number, so `files` collects their names for error messages.
void expand(std::string_view text, std::vector<std::string>& files, std::string& expanded) {
  const std::size_t file_number = files.size() - 1;
  expanded += fmt::format("#line 1 {}\n", file_number);
  std::istringstream lines{std::string(text)};
  int line_number = 0;
  for (std::string line; std::getline(lines, line);) {
    ++line_number;
    if (!line.starts_with(include_start)) {
      expanded += line + '\n';
      continue;
    }
    const std::string path =
        "shaders/" + line.substr(include_start.size(), line.rfind('"') - include_start.size());
    if (std::ranges::find(files, path) == files.end()) {
      const auto included = find_embedded(path);
      if (!included) throw std::logic_error("no shader " + path);
      files.push_back(path);
      expand(*included, files, expanded);
    }
    expanded += fmt::format("#line {} {}\n", line_number + 1, file_number);
  }
}

struct Source {
  explicit Source(std::string_view with_includes) { expand(with_includes, files, text); }

  std::vector<std::string> files{"generated"};
  std::string text;
};

void attach(GLuint program, GLenum stage, const Source& source) {
  const std::vector<std::string>& files = source.files;
  const std::string expanded = "#version 430 core\n" + source.text;
  const Handle shader(glCreateShader(stage), [](GLuint id) { glDeleteShader(id); });
  const char* const text = expanded.c_str();
  glShaderSource(shader.id(), 1, &text, nullptr);
  glCompileShader(shader.id());
  GLint compiled = GL_FALSE;
  glGetShaderiv(shader.id(), GL_COMPILE_STATUS, &compiled);
  if (compiled == GL_FALSE) {
    std::array<char, 2048> log{};
    glGetShaderInfoLog(shader.id(), log.size(), nullptr, log.data());
    std::string legend;
    for (std::size_t i = 0; i < files.size(); ++i) legend += fmt::format(" {}={}", i, files[i]);
    throw SystemError("the driver rejects a shader; try another --device.\n{}\nFiles:{}",
                      log.data(), legend);
  }
  glAttachShader(program, shader.id());
}

bool is_image_type(GLenum type) {
  return type >= GL_IMAGE_1D && type <= GL_UNSIGNED_INT_IMAGE_2D_MULTISAMPLE_ARRAY;
}

}  // namespace

std::string include(std::string_view shader_path) {
  return fmt::format("{}{}\"\n", include_start, shader_path);
}

Program::Program(Stage stage, const std::string& source, const Uniforms& as_flat_inputs)
    : handle_(glCreateProgram(), [](GLuint id) { glDeleteProgram(id); }) {
  const GLuint id = handle_.id();
  Source shader(source);
  FlatInputs flat = with_flat_inputs(shader.text, as_flat_inputs, max_flat_components);
  shader.text = flat.fragment_source;
  if (stage == Stage::fragment) {
    attach(id, GL_VERTEX_SHADER, Source(flat.vertex_source + include("common/full_screen.glsl")));
  }
  attach(id, stage == Stage::fragment ? GL_FRAGMENT_SHADER : GL_COMPUTE_SHADER, shader);
  glLinkProgram(id);
  GLint linked = GL_FALSE;
  glGetProgramiv(id, GL_LINK_STATUS, &linked);
  std::array<char, 2048> text{};
  if (linked == GL_FALSE) {
    glGetProgramInfoLog(id, text.size(), nullptr, text.data());
    throw SystemError("the driver cannot link a shader; try another --device.\n{}", text.data());
  }
  GLint count = 0;
  glGetProgramiv(id, GL_ACTIVE_UNIFORMS, &count);
  for (GLint index = 0; index < count; ++index) {
    GLint size = 0;
    GLenum type = 0;
    glGetActiveUniform(id, index, text.size(), nullptr, &size, &type, text.data());
    std::string name = text.data();
    if (name.ends_with("[0]")) name.resize(name.size() - 3);
    if (flat.original_names.contains(name)) name = flat.original_names[name];
    inputs_.push_back({name, glGetUniformLocation(id, text.data()), is_image_type(type)});
  }
}

void Program::use(const Uniforms& uniforms) const {
  glUseProgram(handle_.id());
  int texture_unit = 0;
  int image_unit = 0;
  for (const Input& input : inputs_) {
    if (input.name == "u_slice" || input.name == "u_extent") continue;  // Gpu::draw sets them.
    const auto found = uniforms.find(input.name);
    if (found == uniforms.end()) throw std::logic_error("no value for uniform " + input.name);
    const auto* const texture = std::get_if<const Texture*>(&found->second);
    if (texture == nullptr) {
      upload_uniform(input.location, found->second);
    } else if (input.is_image) {
      (*texture)->note_write();
      glBindImageTexture(image_unit, (*texture)->id(), 0, GL_TRUE, 0, GL_READ_WRITE,
                         (*texture)->internal_format());
      upload_uniform(input.location, image_unit++);
    } else {
      glActiveTexture(GL_TEXTURE0 + texture_unit);
      glBindTexture((*texture)->target(), (*texture)->id());
      upload_uniform(input.location, texture_unit++);
    }
    if (glGetError() == GL_INVALID_OPERATION) {
      throw std::logic_error("wrong type for uniform " + input.name);
    }
  }
}

void Program::set(const char* name, const Uniform& value) const {
  upload_uniform(glGetUniformLocation(handle_.id(), name), value);
}

}  // namespace skybake::gl
