#include "golden/markup.hpp"

#include <cstdint>

#include "support/json_text.hpp"

namespace skybake {

std::string markup_text(std::string_view text) {
  std::string safe;
  for (const char byte : as_utf8(text)) {
    if (std::string_view("&<>\"'\n\t").find(byte) != std::string_view::npos) {
      safe += "&#" + std::to_string(byte) + ";";
    } else if (std::uint8_t(byte) < 0x20) {
      safe += "\ufffd";  // XML cannot hold control characters, even as references.
    } else {
      safe += byte;
    }
    if (safe.ends_with("\xef\xbf\xbe") || safe.ends_with("\xef\xbf\xbf"))
      safe.back() = '\xbd';  // Nor U+FFFE and U+FFFF.
  }
  return safe;
}

}  // namespace skybake
