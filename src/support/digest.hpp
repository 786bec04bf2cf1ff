#pragma once

#include <string>
#include <string_view>

namespace skybake {

/// Sixteen hex digits that tell one content from another (XXH3; not a defence against forgery).
std::string digest(std::string_view content);

}  // namespace skybake
