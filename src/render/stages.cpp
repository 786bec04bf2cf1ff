#include "render/stages.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <map>
#include <span>

namespace skybake {
namespace {

using Layers = std::span<const LayerContext* const>;

const LayerType& type_of(const LayerContext* layer) { return *layer->layer().type; }
bool is_placed(const LayerContext* layer) { return type_of(layer).role == Role::placed; }

int count_textures(const gl::Uniforms& uniforms) {
  return std::ranges::count_if(uniforms, [](const auto& uniform) {
    return std::holds_alternative<const gl::Texture*>(uniform.second);
  });
}

// Celestial layers apply the air themselves, so an atmosphere must not hide them.
void sink_atmospheres(std::vector<const LayerContext*>& layers) {
  for (auto layer = layers.begin(); layer != layers.end(); ++layer) {
    if (type_of(*layer).role != Role::physical_backdrop) continue;
    std::stable_partition(layers.begin(), layer + 1, [](const LayerContext* earlier) {
      return type_of(earlier).role != Role::celestial;
    });
  }
}

bool starts_a_depth_group(Layers rest, const LayerContext* before) {
  if (is_placed(before) && is_placed(rest.front())) return false;
  const auto end = std::max(std::ranges::find_if_not(rest, is_placed), rest.begin() + 1);
  return std::any_of(rest.begin(), end, [](auto* layer) { return type_of(layer).needs_depth; });
}

std::string declare_layers(Layers layers) {
  std::map<std::string, gl::Uniforms> structs;
  std::string instances;
  std::string includes;
  for (std::size_t i = 0; i < layers.size(); ++i) {
    gl::add_uniforms(structs[layers[i]->struct_name()], layers[i]->members());
    instances += fmt::format("uniform {} u_layer{};\n", layers[i]->struct_name(), i);
    includes += gl::include(fmt::format("layers/{}.glsl", type_of(layers[i]).name));
  }
  std::string source;
  for (const auto& [name, members] : structs) source += gl::declare_struct(name, members);
  return source + instances + includes;
}

// Layers `first` up to `end` are one layer, or neighbours that are ordered by distance.
std::string draw_group(Layers layers, std::size_t first, std::size_t end) {
  std::string draws;
  std::string joins;
  for (std::size_t i = first; i < end; ++i) {
    draws += fmt::format(
        "    Sample seen{0} = draw_{1}(u_layer{0}, ray);\n"
        "    Stack part{0} = as_stack(seen{0}, u_layer{0}.opacity);\n",
        i, type_of(layers[i]).name);
    for (std::size_t earlier = first; earlier < i; ++earlier) {
      draws += fmt::format(
          "    dim_the_farther(part{0}, seen{0}.distance_m, part{1}, seen{1}.distance_m);\n",
          earlier, i);
    }
    if (i > first) joins += fmt::format("    part{0} = joined(part{0}, part{1});\n", first, i);
  }
  return fmt::format("  if (is_open(stack)) {{\n{}{}    stack = over(stack, part{});\n  }}\n",
                     draws, joins, first);
}

Stage build_stage(Layers layers, const Lighting& lighting) {
  Stage stage{.uniforms = lighting.shader_uniforms()};
  for (std::size_t i = 0; i < layers.size(); ++i) {
    stage.source += layers[i]->defines();
    gl::add_uniforms(stage.uniforms, layers[i]->members(), fmt::format("u_layer{}.", i));
  }
  stage.source += lighting.shader_source() + gl::include("render/stack.glsl");
  stage.source += declare_layers(layers);
  stage.source += "Stack draw_layers(Ray ray) {\n  Stack stack = EMPTY_STACK;\n";
  for (std::size_t end = layers.size(); end > 0;) {
    std::size_t first = end - 1;
    while (first > 0 && is_placed(layers[first]) && is_placed(layers[first - 1])) --first;
    stage.source += draw_group(layers, first, end);
    end = first;
  }
  stage.source += "  return stack;\n}\n";
  return stage;
}

}  // namespace

std::vector<Stage> build_stages(std::vector<const LayerContext*> layers, const Lighting& lighting,
                                int max_samplers) {
  sink_atmospheres(layers);
  const Layers all(layers);
  const int free_samplers = max_samplers - count_textures(lighting.uniforms) - 2;  // 2 for behind.
  std::vector<Stage> stages;
  std::size_t first = 0;
  int samplers = 0;
  for (std::size_t i = 0; i < all.size(); ++i) {
    const int needed = count_textures(all[i]->members());
    if (i > first &&
        (samplers + needed > free_samplers || starts_a_depth_group(all.subspan(i), all[i - 1]))) {
      stages.push_back(build_stage(all.subspan(first, i - first), lighting));
      first = i;
      samplers = 0;
    }
    samplers += needed;
  }
  stages.push_back(build_stage(all.subspan(first), lighting));
  return stages;
}

}  // namespace skybake
