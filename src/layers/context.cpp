#include "layers/context.hpp"

#include <fmt/format.h>

#include <cctype>
#include <type_traits>

namespace skybake {
namespace {

// Lists, text and values that may be absent are for the layer's prepare() to pass on.
void add_member(gl::Uniforms& members, const Field& field) {
  if (field.key == "layout") return;  // GLSL reserves the word.
  std::visit(
      [&]<class Value>(const Value* value) {
        if constexpr (std::is_same_v<Value, bool> || std::is_same_v<Value, int> ||
                      std::is_same_v<Value, double> || std::is_same_v<Value, dvec3> ||
                      std::is_same_v<Value, ivec3>) {
          members[std::string(field.key)] = *value;
        }
      },
      field.member);
}

}  // namespace

LayerContext::LayerContext(const Frame& frame, Layer& layer) : Frame(frame), layer_(layer) {
  for (const Field& field : layer.fields()) add_member(members_, field);
  set("opacity", layer.opacity);
  set("seed", layer.mixed_seed(scene));
  set("to_world", layer.to_world());
  set("to_local", layer.to_local());
  if (layer.to_world() != dmat3(1)) define("TURNS_LAYERS");
}

std::string LayerContext::struct_name() const {
  std::string name;
  bool starts_word = true;
  for (const char letter : layer_.type->name) {
    if (letter != '_') name += starts_word ? char(std::toupper(letter)) : letter;
    starts_word = letter == '_';
  }
  return name;
}

void LayerContext::define(std::string_view macro) {
  defines_ += fmt::format("#define {}\n", macro);
}

void LayerContext::draw(std::string_view shader_path,
                        const std::vector<const gl::Texture*>& targets, const gl::Uniforms& extra,
                        const gl::DrawOptions& options) const {
  gpu.draw(pass_source(shader_path), pass_uniforms(extra), targets, options);
}

void LayerContext::dispatch(std::string_view shader_path, ivec3 groups,
                            const gl::Uniforms& extra) const {
  gpu.dispatch(pass_source(shader_path), pass_uniforms(extra), groups);
}

gl::Texture LayerContext::bake(std::string_view shader_path, const gl::TextureSpec& spec,
                               const gl::Uniforms& extra) const {
  gl::Texture texture(spec);
  draw(shader_path, {&texture}, extra);
  if (spec.mipmapped) gpu.make_mipmaps(texture);
  return texture;
}

std::string LayerContext::pass_source(std::string_view shader_path) const {
  return fmt::format("{}{}{}uniform {} u_layer;\n{}", defines_,
                     lighting.supplier_source.empty() ? "" : lighting.shader_source(),
                     gl::declare_struct(struct_name(), members_), struct_name(),
                     gl::include(shader_path));
}

gl::Uniforms LayerContext::pass_uniforms(const gl::Uniforms& extra) const {
  gl::Uniforms uniforms = lighting.shader_uniforms();
  gl::add_uniforms(uniforms, members_, "u_layer.");
  gl::add_uniforms(uniforms, extra);
  return uniforms;
}

}  // namespace skybake
