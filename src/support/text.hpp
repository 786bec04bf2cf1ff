#pragma once

#include <span>
#include <string>
#include <string_view>

namespace skybake {

std::string lower_case(std::string_view text);
std::string join(std::span<const std::string> parts, std::string_view separator = ", ");

/// A remedy for an unknown name: "Did you mean ...?" if one is near, or else the valid names.
std::string suggest(std::string_view unknown, std::span<const std::string> valid);

}  // namespace skybake
