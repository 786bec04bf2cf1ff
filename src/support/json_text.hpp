#pragma once

#include <nlohmann/json_fwd.hpp>
#include <string>
#include <string_view>

// In all of these, bytes that are not UTF-8, which a file's name may hold, become U+FFFD.
namespace skybake {

/// On one line.
std::string json_line(const nlohmann::ordered_json& json);
/// In quotes.
std::string json_string(std::string_view text);
std::string as_utf8(std::string_view text);

}  // namespace skybake
