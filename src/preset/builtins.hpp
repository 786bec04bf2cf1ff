#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

// The files of presets/, which are embedded in the program.
namespace skybake {

/// Sorted.
std::vector<std::string> builtin_preset_names();

/// Its text, if there is one of that name.
std::optional<std::string_view> find_builtin(const std::string& name);
/// The same, but throws InputError with the nearest name.
std::string_view builtin_preset_text(const std::string& name);

}  // namespace skybake
