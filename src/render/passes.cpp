#include "render/passes.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <span>

namespace skybake {
namespace {

using Layers = std::span<const LayerContext* const>;

constexpr int patch_samplers = 2;

const LayerType& type_of(const LayerContext* layer) { return *layer->layer().type; }
bool is_placed(const LayerContext* layer) { return type_of(layer).role == Role::placed; }

int count_textures(const gl::Uniforms& uniforms) {
  return std::ranges::count_if(uniforms, [](const auto& uniform) {
    return std::holds_alternative<const gl::Texture*>(uniform.second);
  });
}

void sink_atmospheres(std::vector<const LayerContext*>& layers) {
  for (auto layer = layers.begin(); layer != layers.end(); ++layer) {
    if (type_of(*layer).role != Role::physical_backdrop) continue;
    std::stable_partition(layers.begin(), layer + 1, [](const LayerContext* earlier) {
      return !applies_air(type_of(earlier).role);
    });
  }
}

bool starts_a_depth_group(Layers rest, const LayerContext* before) {
  if (is_placed(before) && is_placed(rest.front())) return false;
  const auto end = std::max(std::ranges::find_if_not(rest, is_placed), rest.begin() + 1);
  return std::any_of(rest.begin(), end, [](auto* layer) { return type_of(layer).needs_depth; });
}

// The light, the layers' structs and their types' code; `uniforms` gains the values of all that.
std::string declare_layers(const std::map<std::size_t, const LayerContext*>& layers,
                           const Lighting& lighting, gl::Uniforms& uniforms) {
  std::map<std::string, gl::Uniforms> structs;
  std::string source;
  std::string instances;
  std::string includes;
  for (const auto& [index, layer] : layers) {
    source += layer->defines();
    gl::add_uniforms(structs[layer->struct_name()], layer->members());
    gl::add_uniforms(uniforms, layer->members(), fmt::format("u_layer{}.", index));
    instances += fmt::format("uniform {} u_layer{};\n", layer->struct_name(), index);
    includes += gl::include(fmt::format("layers/{}.glsl", type_of(layer).name));
  }
  gl::add_uniforms(uniforms, lighting.shader_uniforms());
  source +=
      lighting.shader_source() + gl::include("render/view.glsl") + gl::include("render/stack.glsl");
  for (const auto& [name, members] : structs) source += gl::declare_struct(name, members);
  return source + instances + includes;
}

std::string draw_call(const LayerContext* layer, std::size_t index) {
  const std::string call = fmt::format("draw_{}(u_layer{}, ray)", type_of(layer).name, index);
  return layer->layer().opacity == 1 ? call
                                     : fmt::format("faded({}, u_layer{}.opacity)", call, index);
}

// A layer that fills much of a ray, as fog does, says over how many octaves of distance.
std::string spread_of(const LayerContext* layer, std::size_t index) {
  return layer->members().contains("spread_octaves")
             ? fmt::format("u_layer{}.spread_octaves", index)
             : "0.0";
}

// Layers `first` up to `end` are one layer, or neighbours that are ordered by distance.
std::string draw_group(Layers layers, std::size_t first, std::size_t end) {
  std::string draws;
  std::string joins;
  for (std::size_t i = first; i < end; ++i) {
    draws += fmt::format("    Sample seen{0} = {1};\n    Stack part{0} = as_stack(seen{0});\n", i,
                         layers[i]->cap() ? fmt::format("as_sample(read_patch(u_patch{}, ray))", i)
                                          : draw_call(layers[i], i));
    for (std::size_t earlier = first; earlier < i; ++earlier) {
      draws += fmt::format(
          "    dim_the_farther(part{0}, seen{0}.distance_m, part{1}, seen{1}.distance_m, max({2}, "
          "{3}));\n",
          earlier, i, spread_of(layers[earlier], earlier), spread_of(layers[i], i));
    }
    if (i > first) joins += fmt::format("    part{0} = joined(part{0}, part{1});\n", first, i);
  }
  return fmt::format("  if (is_open(stack)) {{\n{}{}    stack = over(stack, part{});\n  }}\n",
                     draws, joins, first);
}

Pass confined_pass(const LayerContext* layer, const Cap& cap, const Lighting& lighting) {
  Pass pass{.cap = cap};
  pass.source = declare_layers({{0, layer}}, lighting, pass.uniforms);
  pass.source +=
      fmt::format("Stack draw_layers(Ray ray) {{ return as_stack({}); }}\n", draw_call(layer, 0));
  return pass;
}

// Draws `layers` over the last of `passes`, if there is one.
void add_passes(Layers layers, const Lighting& lighting, std::vector<Pass>& passes) {
  Pass pass;
  const bool has_behind = !passes.empty();
  if (has_behind) pass.patches["u_behind"] = passes.size() - 1;
  std::map<std::size_t, const LayerContext*> fused;
  for (std::size_t i = 0; i < layers.size(); ++i) {
    if (const std::optional<Cap>& cap = layers[i]->cap()) {
      pass.patches[fmt::format("u_patch{}", i)] = passes.size();
      passes.push_back(confined_pass(layers[i], *cap, lighting));
    } else {
      fused[i] = layers[i];
    }
  }
  pass.source = declare_layers(fused, lighting, pass.uniforms);
  for (const auto& patch : pass.patches) {
    pass.source += fmt::format("uniform Patch {};\n", patch.first);
  }
  const char* const behind = has_behind ? "read_patch(u_behind, ray)" : "EMPTY_STACK";
  pass.source += fmt::format(
      "Stack draw_layers(Ray ray) {{\n"
      "  ray.end_m = 1.0 / max({}.nearness_per_m, 1.0 / FAR_M);\n"
      "  Stack stack = EMPTY_STACK;\n",
      behind);
  for (std::size_t end = layers.size(); end > 0;) {
    std::size_t first = end - 1;
    while (first > 0 && is_placed(layers[first]) && is_placed(layers[first - 1])) --first;
    pass.source += draw_group(layers, first, end);
    end = first;
  }
  pass.source += fmt::format("  return over(stack, {});\n}}\n", behind);
  passes.push_back(std::move(pass));
}

}  // namespace

std::vector<Pass> build_passes(std::vector<const LayerContext*> layers, const Lighting& lighting,
                               int max_samplers) {
  sink_atmospheres(layers);
  const Layers all(layers);
  const int free_samplers = max_samplers - count_textures(lighting.uniforms) - patch_samplers;
  // What lies behind the first cloud seldom moves, so as a patch it serves a whole sequence.
  const std::size_t first_placed = std::ranges::find_if(all, is_placed) - all.begin();
  std::vector<Pass> passes;
  std::size_t first = 0;
  int samplers = 0;
  for (std::size_t i = 0; i < all.size(); ++i) {
    const int needed = all[i]->cap() ? patch_samplers : count_textures(all[i]->members());
    if (i > first && (i == first_placed || samplers + needed > free_samplers ||
                      starts_a_depth_group(all.subspan(i), all[i - 1]))) {
      add_passes(all.subspan(first, i - first), lighting, passes);
      first = i;
      samplers = 0;
    }
    samplers += needed;
  }
  add_passes(all.subspan(first), lighting, passes);
  return passes;
}

}  // namespace skybake
