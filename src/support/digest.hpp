#pragma once

#include <filesystem>
#include <string>
#include <string_view>

namespace skybake {

/// Sixteen hex digits that tell one content from another (XXH3; not a defence against forgery).
std::string digest(std::string_view content);

/// The same of a file, however large. Empty if there is no such file.
std::string digest_of_file(const std::filesystem::path& path);

}  // namespace skybake
