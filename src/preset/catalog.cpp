#include "preset/catalog.hpp"

#include <fmt/format.h>

#include "fields/json.hpp"
#include "preset/sections.hpp"
#include "support/text.hpp"

namespace skybake {
namespace {

using Text = std::optional<std::string>;

template <class Section>
CatalogEntry entry_of(const char* name, const char* summary) {
  const auto section = std::make_shared<Section>();
  return {name, summary, section->fields(), section};
}

Text show(bool value) { return value ? "true" : "false"; }
Text show(int value) { return std::to_string(value); }
Text show(double value) { return fmt::format("{:.10g}", value); }
Text show(const Rate& rate) { return show(rate.value); }
Text show(const dvec3& value) {
  return fmt::format("[{:.6g}, {:.6g}, {:.6g}]", value.x, value.y, value.z);
}
Text show(const ivec3& value) { return show(dvec3(value)); }
Text show(const std::string& text) { return text.empty() ? Text() : quote(text); }

// In hex if that is how it was written.
std::string show_color(const Color& color) {
  std::string hex = "\"#";
  for (int channel = 0; channel < 3; ++channel) {
    for (int code = 0; code < 256; ++code) {
      if (std::abs(linear_from_srgb(code / 255.0) - color[channel]) < 1e-12) {
        hex += fmt::format("{:02x}", code);
      }
    }
  }
  return hex.size() == 8 ? hex + '"' : show(color).value_or("");
}

Text show(const std::vector<Color>& colors) {
  std::vector<std::string> items;
  items.reserve(colors.size());
  for (const Color& color : colors) items.push_back(show_color(color));
  return items.empty() ? Text() : "[" + join(items) + "]";
}

}  // namespace

Catalog preset_catalog() {
  Catalog catalog{
      entry_of<TopSection>("preset", "The top of the file."),
      {entry_of<SunSection>("sun", "Where the sun stands. It lights every layer."),
       entry_of<CameraSection>("camera", "The view of `render`. A bake uses only its position."),
       entry_of<DisplaySection>("display", "From light to pixels.")}};
  const std::shared_ptr<Layer> any = layer_types().front().construct();
  catalog.any_layer = {"layer", "What every layer takes.", any->common_fields(), any};
  for (const LayerType& type : layer_types()) {
    const std::shared_ptr<Layer> layer = type.create();
    catalog.layers.push_back(
        {std::string(type.name), std::string(type.summary), layer->fields(), layer});
  }
  return catalog;
}

const std::vector<LoaderKey>& loader_keys() {
  static const std::vector<LoaderKey> keys{
      {"preset", "$schema", "text", "Where an editor finds the output of `skybake schema`."},
      {"preset", "extends", "name or path",
       "A preset to start from. Objects merge, and layers merge by name."},
      {"preset", "layers", "list of layers", "Back to front."},
      {"camera", "track", "path",
       "A CSV file of time and any of position, quaternion, angles and field of view."},
      {"layer", "type", "text", "What kind of layer this is."},
      {"layer", "before", "name", "Puts this layer just behind that one."},
  };
  return keys;
}

std::optional<std::string> value_as_json(const Field& field) {
  if (field.kind == FieldKind::choice) {
    const std::size_t index = *std::get<int*>(field.member);
    return index < field.choices.size() ? quote(field.choices[index]) : Text();
  }
  const auto show_value = [&]<class Value>(const Value& value) -> Text {
    if constexpr (std::is_same_v<Value, dvec3>) {
      if (field.kind == FieldKind::color) return show_color(value);
    }
    if constexpr (std::is_same_v<Value, dvec4>) {
      return fmt::format("[{}, {}, {}, {}]", value.x, value.y, value.z, value.w);
    } else if constexpr (requires { show(value); }) {
      return show(value);
    }
    return std::nullopt;
  };
  return std::visit(
      [&](const auto* member) {
        if constexpr (requires { member->has_value(); }) {
          return member->has_value() ? show_value(**member) : Text();
        } else {
          return show_value(*member);
        }
      },
      field.member);
}

}  // namespace skybake
