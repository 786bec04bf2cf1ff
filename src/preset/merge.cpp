#include "preset/merge.hpp"

#include <algorithm>

#include "fields/csv_track.hpp"
#include "preset/sections.hpp"
#include "support/errors.hpp"
#include "support/text.hpp"

namespace skybake {
namespace {

// More than any valid object has. It bounds the time that merging takes.
constexpr std::size_t max_members = 1000;

bool has(const std::vector<std::string>& names, std::string_view name) {
  return std::ranges::find(names, name) != names.end();
}

void drop_other_forms(Json& object, const Json& member) {
  static const Forms track_forms{{"keys"}, csv_track_keys()};
  for (const Forms* forms : {&forms_of(owner_name(object)), &track_forms}) {
    const auto own =
        std::ranges::find_if(*forms, [&](const auto& form) { return has(form, member.key); });
    if (own == forms->end()) continue;
    for (const auto& form : *forms) {
      if (&form == &*own) continue;
      // Two forms in one file are a mistake, which stays there to be reported.
      std::erase_if(object.items, [&](const Json& old) {
        return has(form, old.key) && old.place->source != member.place->source;
      });
    }
  }
}

void merge_members(Json& object, Json over) {
  if (over.items.size() > max_members) {
    throw InputError("{}: more than the limit of {} keys.", over.place->describe(), max_members);
  }
  for (Json& member : over.items) merge_member(object, std::move(member));
}

auto find_layer(Json& layers, const std::string& name) {
  return std::ranges::find(layers.items, name, name_of_layer);
}

void merge_layers(Json& layers, Json& over, Problems& problems) {
  if (over.items.size() > max_layers) {
    throw InputError("{}: {} layers are more than the limit of {}.", over.place->describe(),
                     over.items.size(), max_layers);
  }
  std::vector<std::string> names;
  for (Json& layer : over.items) {
    const std::string name = name_of_layer(layer);
    if (has(names, name)) {
      layers.items.push_back(std::move(layer));  // to be reported with the other repeated names
    } else {
      merge_layer(layers, std::move(layer), problems);
    }
    names.push_back(name);
  }
  order_layers(layers, problems);
}

}  // namespace

std::string name_of_layer(const Json& layer) {
  const Json* name = layer.find("name");
  if (name == nullptr || !name->is_string()) name = layer.find("type");
  return name != nullptr ? name->text : "";
}

std::vector<std::string> names_of_layers(const Json& layers) {
  std::vector<std::string> names(layers.items.size());
  std::ranges::transform(layers.items, names.begin(), name_of_layer);
  return names;
}

std::string owner_name(const Json& object) {
  const Json* type = object.find("type");
  return type != nullptr ? "layers." + type->text : object.key;
}

void merge_member(Json& object, Json member) {
  const std::string key = member.key;
  Json* old = object.find(key);
  if (member.is_null()) {
    if (old != nullptr) {
      object.erase(key);
    } else {
      object.put(key, std::move(member));  // so that a misspelt key is still reported
    }
  } else if (member.is_object() && old != nullptr && old->is_object()) {
    merge_members(*old, std::move(member));
  } else {
    drop_other_forms(object, member);
    object.put(key, std::move(member));
  }
}

void merge_layer(Json& layers, Json layer, Problems& problems) {
  if (!problems.expect(layer.is_object(), layer, R"(a layer, such as { "type": "gradient" })")) {
    return;
  }
  const std::string name = name_of_layer(layer);
  const auto old = find_layer(layers, name);
  const bool has_type = layer.find("type") != nullptr;
  if (old != layers.items.end() && !name.empty()) {
    if (has_type && owner_name(layer) != owner_name(*old)) {
      *old = std::move(layer);
    } else {
      merge_members(*old, std::move(layer));
    }
  } else if (has_type || name.empty() || layers.items.empty()) {
    layers.items.push_back(std::move(layer));
  } else {
    problems.add(layer,
                 fmt::format("has no \"type\", and there is no layer {} for it to change. {}",
                             quote(name), suggest(name, names_of_layers(layers))));
  }
}

void merge_preset(Json& base, Json preset, Problems& problems) {
  base.place = preset.place;
  base.erase("description");
  if (Json* over = preset.find("layers"); over != nullptr && over->is_array()) {
    Json* layers = base.find("layers");
    if (layers == nullptr || !layers->is_array()) layers = &base.put("layers", {Json::Type::array});
    layers->place = over->place;
    merge_layers(*layers, *over, problems);
    preset.erase("layers");
  }
  merge_members(base, std::move(preset));
}

void order_layers(Json& layers, Problems& problems) {
  for (const std::string& name : names_of_layers(layers)) {
    const auto moved = find_layer(layers, name);
    if (moved->find("before") == nullptr) continue;
    const Json before = *moved->find("before");
    moved->erase("before");
    if (!problems.expect(before.is_string(), before, "the name of a layer")) continue;
    const auto target = find_layer(layers, before.text);
    if (target == layers.items.end()) {
      problems.add(before, fmt::format("no layer is named {}. {}", quote(before.text),
                                       suggest(before.text, names_of_layers(layers))));
    } else if (moved < target) {
      std::rotate(moved, moved + 1, target);
    } else {
      std::rotate(target, moved, moved + 1);
    }
  }
}

}  // namespace skybake
