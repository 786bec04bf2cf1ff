#include "gl/uniforms.hpp"

#include <fmt/format.h>
#include <glad/gl.h>

#include <array>

namespace skybake::gl {
namespace {

std::string glsl_type(const Uniform& value) {
  if (const auto* texture = std::get_if<const Texture*>(&value)) return (*texture)->sampler_type();
  if (const auto* list = std::get_if<std::vector<dvec3>>(&value)) {
    return fmt::format("vec3[{}]", list->size());
  }
  if (const auto* list = std::get_if<std::vector<dvec4>>(&value)) {
    return fmt::format("vec4[{}]", list->size());
  }
  return std::array{"bool", "int",  "uint",  "float", "vec2",
                    "vec3", "vec4", "ivec2", "ivec3", "mat3"}
      .at(value.index());
}

struct Uploader {
  GLint location;

  void operator()(bool value) const { glUniform1i(location, int(value)); }
  void operator()(int value) const { glUniform1i(location, value); }
  void operator()(unsigned value) const { glUniform1ui(location, value); }
  void operator()(double value) const { glUniform1f(location, value); }
  void operator()(dvec2 value) const { glUniform2f(location, value.x, value.y); }
  void operator()(dvec3 value) const { glUniform3f(location, value.x, value.y, value.z); }
  void operator()(dvec4 value) const { glUniform4f(location, value.x, value.y, value.z, value.w); }
  void operator()(ivec2 value) const { glUniform2i(location, value.x, value.y); }
  void operator()(ivec3 value) const { glUniform3i(location, value.x, value.y, value.z); }
  void operator()(const dmat3& value) const {
    const glm::mat3 narrow(value);
    glUniformMatrix3fv(location, 1, GL_FALSE, &narrow[0].x);
  }
  void operator()(const std::vector<dvec3>& values) const {
    const std::vector<glm::vec3> narrow(values.begin(), values.end());
    glUniform3fv(location, narrow.size(), &narrow.at(0).x);
  }
  void operator()(const std::vector<dvec4>& values) const {
    const std::vector<glm::vec4> narrow(values.begin(), values.end());
    glUniform4fv(location, narrow.size(), &narrow.at(0).x);
  }
  void operator()(const Texture* /*bound_by_the_program*/) const {}
};

}  // namespace

std::string declare_struct(std::string_view type_name, const Uniforms& members) {
  std::string source = fmt::format("struct {} {{\n", type_name);
  for (const auto& [name, value] : members) {
    source += fmt::format("  {} {};\n", glsl_type(value), name);
  }
  return source + "};\n";
}

void add_uniforms(Uniforms& uniforms, const Uniforms& members, std::string_view prefix) {
  for (const auto& [name, value] : members) uniforms[std::string(prefix) + name] = value;
}

std::string bytes_of(const Uniforms& uniforms) {
  std::string bytes;
  const auto append = [&](const auto* values, std::size_t count) {
    bytes.append(reinterpret_cast<const char*>(values), count * sizeof *values);
  };
  for (const auto& uniform : uniforms) {
    std::visit(
        [&](const auto& value) {
          if constexpr (requires { value->revision(); }) {
            bytes += fmt::format("{} ", value->revision());
          } else if constexpr (requires { value.data(); }) {
            append(value.data(), value.size());
          } else {
            append(&value, 1);
          }
        },
        uniform.second);
  }
  return bytes;
}

void upload_uniform(int location, const Uniform& value) { std::visit(Uploader{location}, value); }

}  // namespace skybake::gl
