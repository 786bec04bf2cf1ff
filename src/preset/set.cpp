#include "preset/set.hpp"

#include <algorithm>
#include <cmath>

#include "fields/plain_text.hpp"
#include "preset/merge.hpp"
#include "support/errors.hpp"
#include "support/text.hpp"

namespace skybake {
namespace {

using SharedPlace = std::shared_ptr<const Place>;

void relocate(Json& value, const SharedPlace& place) {
  value.place = place;
  for (Json& item : value.items) {
    const std::string step = item.place->step;
    relocate(item, std::make_shared<Place>(Place{place->source, 0, place, step}));
  }
}

/// JSON, a number as people type it, or else text that needs no quotes.
Json parse_value(std::string_view text, const SharedPlace& place, Problems& problems) {
  Json value{Json::Type::string, 0, std::string(text)};
  if (const std::optional<double> number = parse_number(text)) {
    value = {Json::Type::number, *number};
  } else if (text.find_first_of("[{\"") == 0 || text == "true" || text == "false" ||
             text == "null") {
    value = parse_json(text, *place->source, problems);
  }
  relocate(value, place);
  return value;
}

/// Takes the first step off "a.b" or "[2].b".
std::string take_step(std::string_view& path) {
  const bool is_bracketed = path.starts_with('[');
  if (is_bracketed) path.remove_prefix(1);
  std::string step(path.substr(0, path.find_first_of(is_bracketed ? "]" : ".[")));
  path.remove_prefix(std::min(path.size(), step.size() + (is_bracketed ? 1 : 0)));
  if (path.starts_with('.')) path.remove_prefix(1);
  return step;
}

bool starts_with_index(std::string_view path) { return parse_number(take_step(path)).has_value(); }

std::optional<std::size_t> index_in(const Json& list, std::string_view step) {
  const double index = parse_number(step).value_or(-1);
  if (index < 0 || index >= double(list.items.size()) || std::trunc(index) != index) {
    return std::nullopt;
  }
  return std::size_t(index);
}

void assign(Json& target, std::string_view path, Json value, Problems& problems) {
  const std::string step = take_step(path);
  Json* child = target.find(step);
  if (target.is_array()) {
    const std::optional<std::size_t> index = index_in(target, step);
    if (!index) {
      problems.add(value, fmt::format("{} is no index into {}. Count from 0.", quote(step),
                                      target.describe()));
      return;
    }
    child = &target.items[*index];
  }
  const bool indexes_no_list =
      (!target.is_array() && parse_number(step)) ||
      (starts_with_index(path) && (child == nullptr || !child->is_array()));
  if (indexes_no_list) {
    problems.add(value, "the preset gives no list there to index. Set the whole list.");
    return;
  }
  if (path.empty() && target.is_array()) {
    *child = std::move(value);
  } else if (path.empty()) {
    value.key = step;
    merge_member(target, std::move(value));
  } else {
    if (child == nullptr || (!child->is_object() && !child->is_array())) {
      const Json empty{.type = Json::Type::object, .key = step, .place = value.place};
      if (target.is_array()) {
        *child = empty;
      } else {
        merge_member(target, empty);
        child = target.find(step);
      }
    }
    assign(*child, path, std::move(value), problems);
  }
}

/// A name may hold dots, so the longest one that fits goes before a plain step.
std::string take_layer_name(std::string_view& path, const std::vector<std::string>& names) {
  std::string longest;
  for (const std::string& name : names) {
    if (name.size() > longest.size() && (path == name || path.starts_with(name + '.'))) {
      longest = name;
    }
  }
  if (longest.empty()) return take_step(path);
  path.remove_prefix(std::min(path.size(), longest.size() + 1));
  return longest;
}

void assign_in_layers(Json& layers, std::string_view path, Json value, Problems& problems) {
  const std::vector<std::string> names = names_of_layers(layers);
  const std::string name = take_layer_name(path, names);
  std::size_t index = std::ranges::find(names, name) - names.begin();
  if (index == names.size()) index = index_in(layers, name).value_or(index);
  if (index == names.size()) {
    if (path != "type" && !(path.empty() && value.find("type") != nullptr)) {
      problems.add(value, fmt::format("no layer has the name or index {}. {}", quote(name),
                                      suggest(name, names)));
      return;
    }
    layers.items.push_back({.type = Json::Type::object, .place = value.place});
    layers.items.back().put("name",
                            {.type = Json::Type::string, .text = name, .place = value.place});
  }
  Json& layer = layers.items[index];
  if (!path.empty()) {
    assign(layer, path, std::move(value), problems);
  } else if (value.is_null()) {
    layers.items.erase(layers.items.begin() + std::ptrdiff_t(index));
  } else if (problems.expect(value.is_object(), value, "a layer, or null to remove it")) {
    for (Json& member : value.items) merge_member(layer, std::move(member));
  }
}

}  // namespace

void apply_set(Json& preset, const std::string& assignment, const std::filesystem::path& folder,
               Problems& problems) {
  const std::size_t equals = assignment.find('=');
  const std::string_view path = trimmed(std::string_view(assignment).substr(0, equals));
  const std::string quoted = quote(assignment);
  const auto source =
      std::make_shared<Source>(Source{"--set " + quoted.substr(1, quoted.size() - 2), folder});
  const auto place = std::make_shared<const Place>(Place{source});
  if (equals == std::string::npos || path.empty()) {
    problems.add(*place, "expected PATH=VALUE, such as sun.elevation_deg=5.");
    return;
  }
  if (std::ranges::count_if(path, [](char letter) { return letter == '.' || letter == '['; }) >
      int(max_json_depth)) {
    problems.add(*place, fmt::format("nesting deeper than the limit of {}.", max_json_depth));
    return;
  }
  Json value =
      parse_value(trimmed(std::string_view(assignment).substr(equals + 1)), place, problems);

  std::string_view rest = path;
  const std::string first = take_step(rest);
  if (first == "extends") {
    problems.add(*place, "only a file can extend a preset. Give that preset as PRESET instead.");
  } else if (Json* layers = preset.find("layers");
             first == "layers" && !rest.empty() && layers != nullptr && layers->is_array()) {
    assign_in_layers(*layers, rest, std::move(value), problems);
    order_layers(*layers, problems);
  } else {
    assign(preset, path, std::move(value), problems);
  }
}

}  // namespace skybake
