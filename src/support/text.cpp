#include "support/text.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cctype>
#include <numeric>
#include <vector>

namespace skybake {
namespace {

std::size_t edit_distance(std::string_view from, std::string_view to) {
  std::vector<std::size_t> row(to.size() + 1);
  std::iota(row.begin(), row.end(), 0);
  for (const char letter : from) {
    std::size_t diagonal = row[0]++;
    for (std::size_t i = 1; i < row.size(); ++i) {
      const std::size_t replaced = diagonal + (letter == to[i - 1] ? 0 : 1);
      diagonal = row[i];
      row[i] = std::min({replaced, row[i] + 1, row[i - 1] + 1});
    }
  }
  return row.back();
}

}  // namespace

std::string lower_case(std::string_view text) {
  std::string lower(text);
  for (char& letter : lower) letter = char(std::tolower(static_cast<unsigned char>(letter)));
  return lower;
}

std::string join(std::span<const std::string> parts, std::string_view separator) {
  return fmt::format("{}", fmt::join(parts, separator));
}

std::vector<std::string_view> split(std::string_view text, std::string_view separators) {
  std::vector<std::string_view> parts;
  for (std::size_t end = 0; end != std::string_view::npos; text.remove_prefix(end + 1)) {
    end = text.find_first_of(separators);
    parts.push_back(text.substr(0, end));
  }
  return parts;
}

std::string percent_encoded(std::string_view text, std::string_view also_plain) {
  std::string encoded;
  for (const unsigned char byte : text) {
    const bool is_plain = std::isalnum(byte) != 0 || also_plain.find(byte) != also_plain.npos;
    encoded += is_plain ? std::string(1, char(byte)) : fmt::format("%{:02X}", byte);
  }
  return encoded;
}

std::string suggest(std::string_view unknown, std::span<const std::string> valid) {
  const std::string typed = lower_case(unknown.substr(0, 100));
  const auto distance = [&](const std::string& name) -> std::size_t {
    // A name without its unit, or cut short, is as good as a slip of one letter.
    const bool is_part = typed.size() > 2 && name.find(typed) != std::string::npos;
    return is_part ? 1 : edit_distance(typed, name);
  };
  const auto nearest = std::ranges::min_element(valid, {}, distance);
  if (nearest != valid.end() && distance(*nearest) <= std::max<std::size_t>(2, typed.size() / 3)) {
    return fmt::format("Did you mean \"{}\"?", *nearest);
  }
  return fmt::format("Use one of: {}.", join(valid));
}

}  // namespace skybake
