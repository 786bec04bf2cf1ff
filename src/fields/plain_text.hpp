#pragma once

#include <charconv>
#include <cmath>
#include <optional>
#include <string>
#include <string_view>

namespace skybake {

/// A text file as editors save it (UTF-8, UTF-16 or UTF-32, any line ends), as UTF-8 with LF and
/// no byte-order mark. Throws InputError, naming `name`, if it is damaged or no text at all.
std::string plain_text(std::string_view content, std::string_view name);

/// The finite number that is all of `text`, in any locale.
template <class Number = double>
std::optional<Number> parse_number(std::string_view text) {
  if (text.starts_with('+')) text.remove_prefix(1);
  Number number = 0;
  const auto [end, error] = std::from_chars(text.begin(), text.end(), number);
  if (error != std::errc() || end != text.end() || !std::isfinite(number)) return std::nullopt;
  return number;
}

std::string_view trimmed(std::string_view text);

}  // namespace skybake
