#include "preset/hidden_layers.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "support/notes.hpp"
#include "support/text.hpp"

namespace skybake {
namespace {

bool is_backdrop(const Layer& layer) {
  return layer.type->role == Role::painted_backdrop || layer.type->role == Role::physical_backdrop;
}

/// Other backdrops are left out: to cover one is a way to replace it.
std::vector<std::string> names_behind(const Sky& sky, std::size_t backdrop) {
  const bool air_follows = std::any_of(
      sky.layers.begin() + std::ptrdiff_t(backdrop), sky.layers.end(), [](const auto& layer) {
        return layer->enabled && layer->type->role == Role::physical_backdrop;
      });
  std::vector<std::string> names;
  for (std::size_t i = 0; i < backdrop; ++i) {
    const Layer& layer = *sky.layers[i];
    const bool is_spared = air_follows && applies_air(layer.type->role);
    if (layer.enabled && !is_backdrop(layer) && !is_spared) names.push_back(layer.name);
  }
  return names;
}

}  // namespace

void note_hidden_layers(const Preset::Content& content, const Sky& sky) {
  for (std::size_t i = 0; i < sky.layers.size(); ++i) {
    const Layer& layer = *sky.layers[i];
    const FieldValues& values = content.layers[i].values;
    const bool is_opaque = layer.enabled && layer.opacity == 1 && !values.is_keyed("opacity");
    if (!is_backdrop(layer) || !is_opaque) continue;
    const std::vector<std::string> hidden = names_behind(sky, i);
    if (hidden.empty()) continue;
    note(fmt::format(
        R"({}: {} hides what is listed before it: {}. List it first, or give it "before": {}.)",
        values.place_of("type").describe(), quote(layer.name), join(hidden),
        quote(hidden.front())));
  }
}

}  // namespace skybake
