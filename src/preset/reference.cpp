#include <fmt/format.h>

#include "fields/read_track.hpp"
#include "preset/catalog.hpp"
#include "preset/sections.hpp"
#include "support/text.hpp"

namespace skybake {
namespace {

std::string as_code(std::vector<std::string> words, std::string_view separator = ", ") {
  for (std::string& word : words) word = fmt::format("`{}`", word);
  return join(words, separator);
}

std::string values_of(const Field& field) {
  const bool is_any_angle =
      field.key.ends_with("_deg") && field.range.max == field::any_angle_deg.max;
  std::string range = is_any_angle
                          ? "any angle"
                          : fmt::format("{:.10g} to {:.10g}", field.range.min, field.range.max);
  switch (field.kind) {
    using enum FieldKind;
    case flag:
      return "`true`, `false`";
    case integer:
      return "whole, " + range;
    case number:
    case rate:
      return range;
    case color:
      return "colour";
    case vector:
      return "3 × " + range;
    case counts:
      return "3 × whole, " + range;
    case direction:
      return "direction";
    case quaternion:
      return "quaternion";
    case choice:
      return as_code(field.choices);
    case text:
      return "text";
    case paths:
      return "path";
    case stops:
      return "list of stops";
    case colors:
      return "list of colours";
  }
  return "";
}

std::string row(std::string_view key, std::string_view values, std::string_view by_default,
                std::string_view doc) {
  std::string cell;
  for (const char letter : doc) cell += letter == '|' ? "\\|" : std::string(1, letter);
  return fmt::format("| `{}` | {} | {} | {} |\n", key, values, by_default, cell);
}

std::string chapter(std::string_view title, const CatalogEntry& entry, std::string_view owner) {
  std::string text = fmt::format("\n{}\n\n{}", title, entry.summary);
  std::vector<std::string> forms;
  for (const auto& form : forms_of(owner)) forms.push_back(as_code(form));
  if (!forms.empty()) text += fmt::format(" Give one of: {}.", join(forms, "; or "));
  text += "\n\n| key | values | default | meaning |\n| --- | --- | --- | --- |\n";
  for (const LoaderKey& key : loader_keys()) {
    if (key.owner == owner) text += row(key.key, key.value, "", key.doc);
  }
  for (const Field& field : entry.fields) {
    const std::optional<std::string> by_default = value_as_json(field);
    text += row(field.key, values_of(field) + (field.is_fixed ? ", no keys" : ""),
                by_default ? as_code({*by_default}) : "", field.doc);
  }
  return text;
}

}  // namespace

std::string preset_reference() {
  const Catalog catalog = preset_catalog();
  std::string text = R"(# Preset reference

<!-- Made from the field tables by scripts/update-reference. Edit those, not this page. -->

Every key of a preset. [Presets](presets.md) shows how they fit together.

A colour is `"#rrggbb"` in sRGB, or `[r, g, b]` in linear Rec. 709. A direction is `[x, y, z]` (east,
up, south) and a quaternion `[x, y, z, w]`, each of any length but zero. Numbers, vectors and colours
take [keyframes](presets.md#keyframes), unless they are marked "whole" or "no keys".
)";
  text += chapter("## The preset", catalog.top, catalog.top.name);
  for (const CatalogEntry& section : catalog.sections) {
    text += chapter(fmt::format("### The {}", section.name), section, section.name);
  }
  text += chapter("## Layers", catalog.any_layer, catalog.any_layer.name);
  for (const CatalogEntry& layer : catalog.layers) {
    text += chapter(fmt::format("### `{}`", layer.name), layer, "layers." + layer.name);
  }
  return text;
}

}  // namespace skybake
