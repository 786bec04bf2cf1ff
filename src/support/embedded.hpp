#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>

namespace skybake {

/// A file of `shaders/`, `presets/` or `pages/`, named by its path in the repository.
struct EmbeddedFile {
  std::string_view name;
  std::string_view text;
};

/// Sorted by name within each folder.
std::span<const EmbeddedFile> embedded_files();

inline std::optional<std::string_view> find_embedded(std::string_view name) {
  for (const EmbeddedFile& file : embedded_files()) {
    if (file.name == name) return file.text;
  }
  return std::nullopt;
}

/// An embedded page, with `content` in place of the text `slot`.
inline std::string filled_page(std::string_view name, std::string_view slot,
                               std::string_view content) {
  std::string page(find_embedded(name).value_or(""));
  return page.replace(page.find(slot), slot.size(), content);
}

}  // namespace skybake
