#pragma once

#include <string>
#include <string_view>

namespace skybake {

/// Safe as the text or a quoted attribute of XML and HTML, whatever bytes it holds.
std::string markup_text(std::string_view text);

}  // namespace skybake
