#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace skybake {

std::string lower_case(std::string_view text);
std::string join(std::span<const std::string> parts, std::string_view separator = ", ");
/// At each of the letters in `separators`. Empty parts are kept.
std::vector<std::string_view> split(std::string_view text, std::string_view separators);

/// Each byte but ASCII letters, digits and those of `also_plain` becomes %XX.
std::string percent_encoded(std::string_view text, std::string_view also_plain);

/// A remedy for an unknown name: "Did you mean ...?" if one is near, or else the valid names.
std::string suggest(std::string_view unknown, std::span<const std::string> valid);

}  // namespace skybake
