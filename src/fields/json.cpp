#include "fields/json.hpp"

#include <algorithm>
#include <utility>

#include "support/errors.hpp"
#include "support/text.hpp"

namespace skybake {
namespace {

constexpr std::size_t max_listed_problems = 100;

}  // namespace

std::string Place::describe() const {
  std::string path;
  for (const Place* place = this; place != nullptr; place = place->parent.get()) {
    path.insert(0, place->step);
  }
  if (path.starts_with('.')) path.erase(0, 1);
  return fmt::format("{}{}{}{}", source->name, line > 0 ? fmt::format(":{}", line) : "",
                     path.empty() ? "" : ": ", path);
}

const Json* Json::find(std::string_view member_key) const {
  if (!is_object()) return nullptr;
  const auto found = std::ranges::find(items, member_key, &Json::key);
  return found == items.end() ? nullptr : &*found;
}

Json* Json::find(std::string_view member_key) {
  return const_cast<Json*>(std::as_const(*this).find(member_key));
}

Json& Json::put(std::string_view member_key, Json value) {
  value.key = member_key;
  if (Json* old = find(value.key)) return *old = std::move(value);
  return items.emplace_back(std::move(value));
}

void Json::erase(std::string_view member_key) {
  std::erase_if(items, [&](const Json& member) { return member.key == member_key; });
}

std::string Json::describe() const {
  if (is_null()) return "null";
  if (is_boolean()) return number != 0 ? "true" : "false";
  if (is_number()) return fmt::format("{}", number);
  if (is_string()) return quote(text);
  if (is_object()) return "an object";
  return items.empty() ? "an empty list" : fmt::format("a list of {}", items.size());
}

void Problems::add(const Place& place, std::string_view message) {
  if (++count_ > max_listed_problems) return;
  // A folder that stands for a preset is the place, and what is said of it names it too.
  const std::string prefix = place.describe() + ": ";
  list((message.starts_with(prefix) ? "" : prefix) + std::string(message));
}

void Problems::add(const std::exception& error) {
  if (++count_ <= max_listed_problems) list(error.what());
}

void Problems::list(std::string line) {
  if (std::ranges::find(lines_, line) == lines_.end()) lines_.push_back(std::move(line));
}

bool Problems::expect(bool is_right, const Json& value, std::string_view what) {
  if (!is_right) add(value, fmt::format("expected {}, but found {}.", what, value.describe()));
  return is_right;
}

void Problems::check_keys(const Json& object, std::span<const std::string> valid) {
  for (const Json& member : object.items) {
    if (std::ranges::find(valid, member.key) != valid.end()) continue;
    const bool is_listed = count_ < max_listed_problems;
    add(member, "unknown key. " + (is_listed ? suggest(member.key, valid) : ""));
  }
}

void Problems::throw_if_any() const {
  if (count_ == 0) return;
  const std::string rest = count_ > max_listed_problems
                               ? fmt::format("\nand {} more.", count_ - max_listed_problems)
                               : "";
  throw InputError("{}{}", join(lines_, "\n"), rest);
}

std::string quote(std::string_view text, std::size_t max_bytes) {
  std::string quoted = "\"";
  for (const unsigned char letter : text) {
    const bool continues_letter = (letter & 0xc0) == 0x80;
    if (quoted.size() - (continues_letter ? std::min<std::size_t>(quoted.size(), 3) : 0) >
        max_bytes) {
      return quoted + "...\"";
    }
    if (letter == '"' || letter == '\\') quoted += '\\';
    if (letter < 0x20 || letter == 0x7f) {
      quoted += fmt::format("\\u{:04x}", letter);
    } else {
      quoted += char(letter);
    }
  }
  return quoted + '"';
}

}  // namespace skybake
