#pragma once

#include <map>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

#include "gl/texture.hpp"
#include "support/math.hpp"

namespace skybake::gl {

/// Doubles reach the shader as floats. A texture is borrowed, and serves a sampler or an image.
using Uniform = std::variant<bool, int, unsigned, double, dvec2, dvec3, dvec4, ivec2, ivec3, dmat3,
                             std::vector<dvec3>, std::vector<dvec4>, const Texture*>;

/// By GLSL name. A pass fails if its shader reads a uniform that is not here.
using Uniforms = std::map<std::string, Uniform, std::less<>>;

/// GLSL for a struct with one member for each of `members`.
std::string declare_struct(std::string_view type_name, const Uniforms& members);

/// Copies `members` into `uniforms`, each name preceded by `prefix`.
void add_uniforms(Uniforms& uniforms, const Uniforms& members, std::string_view prefix = "");

/// The values, and the textures' revisions, as bytes for a cache's key.
std::string bytes_of(const Uniforms& uniforms);

/// Sets a uniform of the program in use. A texture's unit is set as an int.
void upload_uniform(int location, const Uniform& value);

}  // namespace skybake::gl
