#include "preset/builtins.hpp"

#include <algorithm>
#include <filesystem>

#include "fields/json.hpp"
#include "support/embedded.hpp"
#include "support/errors.hpp"
#include "support/text.hpp"

namespace skybake {

std::optional<std::string_view> find_builtin(const std::string& name) {
  return find_embedded("presets/" + name + ".json");
}

std::vector<std::string> builtin_preset_names() {
  std::vector<std::string> names;
  for (const EmbeddedFile& file : embedded_files()) {
    if (file.name.starts_with("presets/"))
      names.push_back(std::filesystem::path(file.name).stem().string());
  }
  std::ranges::sort(names);
  return names;
}

std::string_view builtin_preset_text(const std::string& name) {
  if (const auto text = find_builtin(name)) return *text;
  throw InputError("no built-in preset is named {}. {}", quote(name),
                   suggest(name, builtin_preset_names()));
}

}  // namespace skybake
