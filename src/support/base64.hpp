#pragma once

#include <algorithm>
#include <string>
#include <string_view>

namespace skybake {

/// RFC 4648, for the data URLs of pages that carry their own pictures.
inline std::string base64(std::string_view bytes) {
  constexpr std::string_view digits =
      "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
  std::string text;
  for (std::size_t at = 0; at < bytes.size(); at += 3) {
    const std::size_t count = std::min<std::size_t>(bytes.size() - at, 3);
    unsigned bits = 0;
    for (std::size_t i = 0; i < count; ++i) {
      bits |= unsigned(static_cast<unsigned char>(bytes[at + i])) << (16 - 8 * i);
    }
    for (std::size_t i = 0; i < 4; ++i)
      text += i <= count ? digits[bits >> (18 - 6 * i) & 63] : '=';
  }
  return text;
}

}  // namespace skybake
