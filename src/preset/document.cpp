#include "preset/document.hpp"

#include <algorithm>

#include "fields/read.hpp"
#include "image/codec.hpp"
#include "preset/builtins.hpp"
#include "preset/camera_track.hpp"
#include "preset/merge.hpp"
#include "support/errors.hpp"
#include "support/paths.hpp"
#include "support/text.hpp"

namespace skybake {
namespace {

constexpr std::size_t max_extended_presets = 32;

bool exists(const fs::path& path) {
  std::error_code unreachable;
  return fs::exists(path, unreachable) || unreachable == std::errc::permission_denied;
}

std::string not_found(const std::string& name, const fs::path& path) {
  const fs::path written = name;
  const std::string stem = written.stem().string();
  if (const fs::path with_extension = path.string() + ".json"; skybake::exists(with_extension)) {
    return fmt::format("no such file or built-in preset. Did you mean {}?", quote(name + ".json"));
  }
  if (written.has_parent_path() || (written.has_extension() && !find_builtin(stem))) {
    return "no such file. Check the path.";
  }
  return "no such file or built-in preset. " + suggest(stem, builtin_preset_names());
}

Json picture_preset(const fs::path& path, const std::string& target) {
  const auto place =
      std::make_shared<const Place>(Place{std::make_shared<Source>(Source{path.string()})});
  const auto text = [&](const std::string& content) {
    return Json{.type = Json::Type::string, .text = content, .place = place};
  };
  Json layer{.type = Json::Type::object, .place = place};
  layer.put("type", text("image"));
  layer.put("path", text(path.string()));
  if (!target.empty()) {
    layer.put("target", text(target)).place =
        std::make_shared<Place>(Place{std::make_shared<Source>(Source{"--from"})});
  }
  Json root{.type = Json::Type::object, .place = place};
  root.put("layers", {.type = Json::Type::array, .items = {layer}, .place = place});
  return root;
}

/// A built-in goes before a file of its name: `bake day -o day` must work twice.
std::optional<Json> open(const std::string& name, const fs::path& path, Document& document,
                         Problems& problems) {
  if (const auto text = find_builtin(name)) {
    return parse_json(*text, {"built-in " + name}, problems);
  }
  if (name.empty() || !skybake::exists(path)) return std::nullopt;
  if (is_folder(path) || is_picture(path)) return picture_preset(path, "");
  for (const char* extension :
       {".webp", ".tif", ".tiff", ".bmp", ".gif", ".avif", ".heic", ".ktx", ".psd"}) {
    if (lower_case(path.extension().string()) != extension) continue;
    throw InputError("{}: skybake does not read {} pictures. Convert it to .png or .exr.",
                     path.string(), extension);
  }
  document.files.push_back(path);
  return read_json(path, problems);
}

std::optional<Json> open_extended(const Json& extends, Document& document, Problems& problems) {
  if (!problems.expect(extends.is_string(), extends, "a built-in's name or a path")) {
    return std::nullopt;
  }
  const fs::path path = path_in(extends);
  for (const fs::path& file : document.files) {
    if (std::error_code missing;
        !find_builtin(extends.text) && fs::equivalent(file, path, missing)) {
      problems.add(extends, fmt::format("{} extends itself, through this file. Break the circle.",
                                        path.string()));
      return std::nullopt;
    }
  }
  std::optional<Json> base = open(extends.text, path, document, problems);
  if (!base) {
    problems.add(extends, fmt::format("{}: {}", path.string(), not_found(extends.text, path)));
  }
  return base;
}

void merge_chain(Json root, Document& document, Problems& problems) {
  std::vector<Json> chain;
  for (std::optional<Json> next = std::move(root); next;) {
    Json& preset = chain.emplace_back(std::move(*next));
    next.reset();
    if (!problems.expect(preset.is_object(), preset, R"(a preset, such as { "layers": [...] })")) {
      problems.throw_if_any();
    }
    if (const Json* extends = preset.find("extends")) {
      if (chain.size() > max_extended_presets) {
        problems.add(*extends, fmt::format("more than the limit of {} presets in a chain.",
                                           max_extended_presets));
      } else {
        next = open_extended(*extends, document, problems);
      }
      // Without its base, whatever else seems wrong with a preset may be right.
      if (!next) problems.throw_if_any();
      preset.erase("extends");
    }
  }
  document.root = {Json::Type::object};
  for (; !chain.empty(); chain.pop_back()) {
    merge_preset(document.root, std::move(chain.back()), problems);
    expand_camera_track(document.root, problems);
  }
}

}  // namespace

Document open_document(const std::string& file_or_builtin, const LoadOptions& options,
                       Problems& problems) {
  Document document;
  const fs::path path = options.folder / file_or_builtin;
  std::optional<Json> root = open(file_or_builtin, path, document, problems);
  if (!root) throw InputError("{}: {}", path.string(), not_found(file_or_builtin, path));
  if (!options.from_target.empty()) {
    if (find_builtin(file_or_builtin) || !document.files.empty()) {
      throw InputError(
          "--from is for a picture or a folder of faces, but {} is a preset. Give its image layer "
          "a \"target\" instead.",
          file_or_builtin);
    }
    root = picture_preset(path, options.from_target);
  }
  merge_chain(std::move(*root), document, problems);
  return document;
}

Document document_from(Json root, Problems& problems) {
  Document document;
  merge_chain(std::move(root), document, problems);
  return document;
}

}  // namespace skybake
