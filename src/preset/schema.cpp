#include <fmt/format.h>

#include <map>

#include "fields/csv_track.hpp"
#include "fields/read_track.hpp"
#include "preset/builtins.hpp"
#include "preset/catalog.hpp"
#include "preset/sections.hpp"
#include "support/json_text.hpp"
#include "support/text.hpp"

namespace skybake {
namespace {

// A schema is passed round as its members, without the braces.
using Texts = std::vector<std::string>;

std::string strings(Texts texts) {
  for (std::string& text : texts) text = json_string(text);
  return "[" + join(texts) + "]";
}

std::string any_of(const Texts& schemas) { return R"("anyOf": [{)" + join(schemas, "}, {") + "}]"; }

std::string number(Range range, std::string_view type = "number") {
  return fmt::format(R"("type": "{}", "minimum": {}, "maximum": {})", type, range.min, range.max);
}

std::string array(const std::string& item, std::size_t fewest, std::size_t most) {
  return fmt::format(R"("type": "array", "items": {{{}}}, "minItems": {}, "maxItems": {})", item,
                     fewest, most);
}

std::string pair(const std::string& first, const std::string& second) {
  return fmt::format(R"("type": "array", "items": [{{{}}}, {{{}}}], "minItems": 2, "maxItems": 2)",
                     first, second);
}

std::string definition(std::string_view name) {
  return fmt::format(R"("$ref": "#/definitions/{}")", name);
}

std::string keyed(const std::string& constant) {
  return fmt::format(
      R"("allOf": [{{{}}}, {{"type": "object", "properties": {{"keys": {{"type": "array", "items": {{{}}}}}}}}}])",
      definition("track"), pair(number(key_time_range_s), constant));
}

/// With `has_keyed_items`, each number or colour in a list may be a track.
std::string constant(const Field& field, bool has_keyed_items) {
  const auto item = [&](const std::string& schema) {
    return has_keyed_items ? any_of({schema, keyed(schema)}) : schema;
  };
  const std::string path = R"("type": "string", "minLength": 1)";
  switch (field.kind) {
    using enum FieldKind;
    case flag:
      return R"("type": "boolean")";
    case integer:
      return skybake::number(field.range, "integer");
    case number:
    case rate:
      return skybake::number(field.range);
    case color:
      return definition(has_keyed_items ? "color_with_keys" : "color");
    case vector:
      return array(item(skybake::number(field.range)), 3, 3);
    case counts:
      return array(skybake::number(field.range, "integer"), 3, 3);
    case direction:
      return array(R"("type": "number")", 3, 3) + R"(, "not": {"const": [0, 0, 0]})";
    case quaternion:
      return array(R"("type": "number")", 4, 4) + R"(, "not": {"const": [0, 0, 0, 0]})";
    case choice:
      return R"("enum": )" + strings(field.choices);
    case text:
      return R"("type": "string")";
    case paths:
      return any_of({path, array(path, 1, max_list_items)});
    case stops:
      return array(
          pair(item(skybake::number(field::elevation_range_deg)), item(definition("color"))), 1,
          max_list_items);
    case colors:
      return array(item(definition("color")), 1, max_list_items);
  }
  return "";
}

std::string property(std::string_view key, std::string_view doc, const std::string& schema) {
  return fmt::format(R"({}: {{"description": {}, {}}})", json_string(key), json_string(doc),
                     schema);
}

std::string property(const Field& field) {
  Texts forms{constant(field, can_be_keyed(field))};
  if (can_be_keyed(field)) forms.push_back(keyed(constant(field, false)));
  if (field.key == "exposure") forms.emplace_back(R"("const": "auto")");
  forms.emplace_back(R"("type": "null")");
  const std::optional<std::string> by_default = value_as_json(field);
  return property(field.key, field.doc,
                  (by_default ? R"("default": )" + *by_default + ", " : "") + any_of(forms));
}

std::string properties(const Texts& lines) {
  return "\"properties\": {\n    " + join(lines, ",\n    ") + "}";
}

std::string closed_object(const Texts& lines) {
  return R"("type": "object", "additionalProperties": false, )" + properties(lines);
}

std::string loader_key_schema(const LoaderKey& key, const Catalog& catalog) {
  if (key.key == "layers") return array(definition("layer"), 0, max_layers);
  if (key.key == "track") return any_of({R"("type": ["string", "null"])", definition("track")});
  if (key.key == "extends") {
    return R"("type": "string", "examples": )" + strings(builtin_preset_names());
  }
  if (key.key != "type") return R"("type": "string")";
  Texts types;
  for (const CatalogEntry& layer : catalog.layers) {
    types.push_back(fmt::format(R"("const": {}, "description": {})", json_string(layer.name),
                                json_string(layer.summary)));
  }
  return any_of(types);
}

Texts property_lines(const CatalogEntry& entry, const Catalog& catalog) {
  Texts lines;
  for (const LoaderKey& key : loader_keys()) {
    if (key.owner == entry.name) {
      lines.push_back(property(key.key, key.doc, loader_key_schema(key, catalog)));
    }
  }
  for (const Field& field : entry.fields) lines.push_back(property(field));
  return lines;
}

// A layer with a name and no type changes one that it inherits, whose type is not known here.
std::string layer_schema(const Catalog& catalog) {
  const Texts common = property_lines(catalog.any_layer, catalog);
  Texts cases;
  for (const CatalogEntry& layer : catalog.layers) {
    Texts lines = property_lines(layer, catalog);
    for (const std::string& line : common) {
      lines.push_back(line.substr(0, line.find(':')) + ": true");
    }
    cases.push_back(fmt::format(
        "\n  "
        R"({{"if": {{"required": ["type"], "properties": {{"type": {{"const": {}}}}}}}, "then": {{{}}}}})",
        json_string(layer.name), closed_object(lines)));
  }
  return fmt::format(R"("type": "object", {}, {}, "allOf": [{}])",
                     any_of({R"("required": ["type"])", R"("required": ["name"])"}),
                     properties(common), join(cases, ","));
}

std::string track_schema() {
  return closed_object({
      property("keys", "[[seconds, value], ...], in order of time.",
               R"("type": "array", "minItems": 1)"),
      property("ease", "How the value moves between keys.", R"("enum": )" + strings(ease_names())),
      property("csv", "A file that holds the keys.", R"("type": "string")"),
      property("columns", "The file's columns by name or from 1, time first.",
               array(R"("type": ["string", "integer"])", 2, 5)),
      property("time_unit", "The unit of the file's times.",
               R"("enum": )" + strings(time_unit_names())),
  });
}

std::string color_schema(const std::string& channel) {
  return any_of({R"("type": "string", "pattern": "^#[0-9a-fA-F]{6}$", "format": "color-hex")",
                 array(channel, 3, 3)});
}

}  // namespace

std::string preset_schema() {
  const Catalog catalog = preset_catalog();
  Texts top = property_lines(catalog.top, catalog);
  for (const CatalogEntry& section : catalog.sections) {
    top.push_back(property(section.name, section.summary,
                           any_of({definition(section.name), R"("type": "null")"})));
  }
  const std::string channel = number(field::color_range);
  std::map<std::string, std::string> definitions{
      {"color", color_schema(channel)},
      {"color_with_keys", color_schema(any_of({channel, keyed(channel)}))},
      {"track", track_schema()},
      {"layer", layer_schema(catalog)}};
  for (const CatalogEntry& section : catalog.sections) {
    definitions[section.name] = closed_object(property_lines(section, catalog));
  }
  Texts lines;
  for (const auto& [name, schema] : definitions) {
    lines.push_back(fmt::format("{}: {{{}}}", json_string(name), schema));
  }
  return fmt::format(R"({{
"$schema": "http://json-schema.org/draft-07/schema#",
"title": "skybake preset",
"allowComments": true,
{},
{},
"definitions": {{
  {}}}
}}
)",
                     any_of({R"("required": ["layers"])", R"("required": ["extends"])"}),
                     closed_object(top), join(lines, ",\n  "));
}

}  // namespace skybake
