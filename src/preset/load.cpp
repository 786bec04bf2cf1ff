#include <fmt/format.h>

#include <algorithm>

#include "fields/read.hpp"
#include "layers/image/source.hpp"
#include "preset/camera_track.hpp"
#include "preset/content.hpp"
#include "preset/hidden_layers.hpp"
#include "preset/merge.hpp"
#include "preset/set.hpp"
#include "support/errors.hpp"
#include "support/text.hpp"

namespace skybake {
namespace {

// Bounds the time that loading a long track takes. Preset::at() checks the rest.
constexpr std::size_t max_checked_times = 500;

/// Null stands for the default.
void drop_nulls(Json& object, const std::vector<std::string>& valid_keys) {
  std::erase_if(object.items, [&](const Json& member) {
    return member.is_null() && std::ranges::find(valid_keys, member.key) != valid_keys.end();
  });
}

void check_one_form(Json& object, Problems& problems) {
  std::string chosen;
  for (const std::vector<std::string>& form : forms_of(owner_name(object))) {
    const auto given = std::ranges::find_if(
        form, [&](const std::string& key) { return object.find(key) != nullptr; });
    if (given == form.end()) continue;
    if (chosen.empty()) {
      chosen = *given;
      continue;
    }
    problems.add(*object.find(*given),
                 fmt::format("cannot be given together with {}. Keep one of them.", chosen));
    for (const std::string& key : form) object.erase(key);
  }
}

FieldValues read_values(Json& object, const FieldTable& table, const TrackRules& rules,
                        Problems& problems, const std::vector<std::string>& other_keys = {}) {
  drop_nulls(object, keys_of(table));
  check_one_form(object, problems);
  return {object, table, rules, problems, other_keys};
}

Json& section_in(Json& root, const std::string& key) {
  if (Json* given = root.find(key)) return *given;
  const auto place = std::make_shared<Place>(Place{root.place->source, 0, nullptr, key});
  return root.put(key, {.type = Json::Type::object, .place = place});
}

const LayerType* read_layer_type(const Json& layer, Problems& problems) {
  std::vector<std::string> names;
  for (const LayerType& type : layer_types()) names.emplace_back(type.name);
  const Json* name = layer.find("type");
  if (name == nullptr) {
    problems.add(layer, fmt::format("a layer needs a \"type\". Use one of: {}.", join(names)));
    return nullptr;
  }
  if (!problems.expect(name->is_string(), *name, "one of " + join(names))) return nullptr;
  const LayerType* type = find_layer_type(name->text);
  if (type == nullptr) {
    problems.add(*name, fmt::format("unknown layer type {}. {}", quote(name->text),
                                    suggest(name->text, names)));
  }
  return type;
}

void read_layers(Json& layers, Preset::Content& content, Problems& problems) {
  if (!problems.expect(layers.is_array(), layers, "a list of layers")) return;
  if (layers.items.size() > max_layers) {
    problems.add(layers, fmt::format("{} layers are more than the limit of {}.",
                                     layers.items.size(), max_layers));
    return;
  }
  order_layers(layers, problems);
  std::vector<std::string> names;
  for (Json& layer : layers.items) {
    const LayerType* type = read_layer_type(layer, problems);
    if (type == nullptr) continue;
    const std::string name = name_of_layer(layer);
    if (name.empty() || std::ranges::find(names, name) != names.end()) {
      problems.add(layer, fmt::format("the name {} is {}. Give this layer a \"name\" of its own.",
                                      quote(name), name.empty() ? "empty" : "taken"));
    }
    names.push_back(name);
    const std::size_t known_problems = problems.count();
    FieldValues values = read_values(layer, all_fields(*type->create()), {content.top.loop_s},
                                     problems, {"type", "before"});
    content.layers.push_back({type, std::move(values), problems.count() == known_problems});
  }
}

void read_sections(Json& root, Preset::Content& content, Problems& problems) {
  const std::vector<std::string> other_keys{"sun",    "camera",  "display",
                                            "layers", "extends", "$schema"};
  drop_nulls(root, other_keys);
  read_values(root, TopSection().fields(), {}, problems, other_keys).apply(content.top.fields(), 0);
  const std::optional<double> loop_s = content.top.loop_s;

  const std::size_t known_problems = problems.count();
  content.sun = read_values(section_in(root, "sun"), SunSection().fields(), {loop_s}, problems);
  if (problems.count() != known_problems) content.sun = {};
  content.camera = read_values(section_in(root, "camera"), CameraSection().fields(),
                               {loop_s, Ease::spline}, problems, {"track"});
  Json& display = section_in(root, "display");
  if (const Json* exposure = display.find("exposure");
      exposure != nullptr && exposure->is_string()) {
    problems.expect(exposure->text == "auto", *exposure, R"("auto" or a number)");
    display.erase("exposure");
  }
  content.display = read_values(display, DisplaySection().fields(), {loop_s}, problems);

  if (Json* layers = root.find("layers")) {
    read_layers(*layers, content, problems);
  } else {
    problems.add(root,
                 R"(a preset needs "layers", such as [{ "type": "gradient" }], or "extends".)");
  }
}

/// Tracks never overshoot, so a rule that holds at the keys nearly always holds between them.
void check_rules(const Preset::Content& content, Problems& problems) {
  Numbers times_s;
  for (const FieldValues* values : content.all_values()) {
    std::ranges::copy_if(values->key_times_s(), std::back_inserter(times_s),
                         [](double time_s) { return time_s > 0; });
  }
  times_s.push_back(0);
  std::ranges::sort(times_s);
  times_s.erase(std::unique(times_s.begin(), times_s.end()), times_s.end());
  const std::size_t stride = 1 + times_s.size() / max_checked_times;
  const std::size_t known_problems = problems.count();
  for (std::size_t i = 0; i < times_s.size() && problems.count() == known_problems; i += stride) {
    content.evaluate(times_s[i], problems);
  }
}

Preset finish(Document document, const std::vector<std::string>& sets, const LoadOptions& options,
              Problems& problems) {
  for (const std::string& assignment : sets) {
    try {
      apply_set(document.root, assignment, options.folder, problems);
    } catch (const InputError& error) {
      problems.add(error);
    }
    expand_camera_track(document.root, problems);
  }
  auto content = std::make_shared<Preset::Content>();
  read_sections(document.root, *content, problems);
  check_rules(*content, problems);
  problems.throw_if_any();
  note_hidden_layers(*content, content->evaluate(0, problems));

  auto& files = content->input_files = std::move(document.files);
  const auto add = [&](const std::filesystem::path& file) {
    if (std::ranges::find(files, file) == files.end()) files.push_back(file);
  };
  for (const FieldValues* values : content->all_values()) {
    std::ranges::for_each(values->track_files(), add);
    for (const auto& path : values->paths()) std::ranges::for_each(files_behind(path), add);
  }
  return Preset(std::move(content));
}

}  // namespace

Preset load_preset(const std::string& file_or_builtin, const std::vector<std::string>& sets,
                   const LoadOptions& options) {
  Problems problems;
  return finish(open_document(file_or_builtin, options, problems), sets, options, problems);
}

Preset parse_preset(const std::string& json, const std::vector<std::string>& sets) {
  Problems problems;
  return finish(document_from(parse_json(json, {"preset"}, problems), problems), sets, {},
                problems);
}

}  // namespace skybake
