#include "fields/read.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "fields/numbers.hpp"
#include "support/files.hpp"
#include "support/text.hpp"

namespace skybake {
namespace {

bool read_choice(const Json& value, const Field& field, Problems& problems) {
  if (!problems.expect(value.is_string(), value, "one of " + join(field.choices))) return false;
  const auto found = std::ranges::find(field.choices, value.text);
  if (found == field.choices.end()) {
    problems.add(value, fmt::format("{} is not a choice. {}", quote(value.text),
                                    suggest(value.text, field.choices)));
    return false;
  }
  *std::get<int*>(field.member) = int(found - field.choices.begin());
  return true;
}

bool read_paths(const Json& value, const Field& field, Problems& problems) {
  const std::size_t known_problems = problems.count();
  std::vector<fs::path> paths;
  const bool is_list = value.is_array() && !value.items.empty();
  for (const Json& item : is_list ? std::span(value.items) : std::span(&value, 1)) {
    if (!problems.expect(!item.text.empty() && item.text.find('\0') == std::string::npos, item,
                         "a path")) {
      continue;
    }
    std::error_code error;
    if (!fs::exists(paths.emplace_back(path_in(item)), error)) {
      problems.add(item, fmt::format("cannot find {}. A path starts from the file that holds it.",
                                     paths.back().string()));
    }
  }
  if (problems.count() != known_problems) return false;
  *std::get<std::vector<fs::path>*>(field.member) = std::move(paths);
  return true;
}

}  // namespace

bool read_field(const Json& value, const Field& field, Problems& problems) {
  if (field.kind == FieldKind::choice) return read_choice(value, field, problems);
  if (field.kind == FieldKind::paths) return read_paths(value, field, problems);
  if (field.kind == FieldKind::flag) {
    if (!problems.expect(value.is_boolean(), value, "true or false")) return false;
    *std::get<bool*>(field.member) = value.number != 0;
  } else if (field.kind == FieldKind::text) {
    if (!problems.expect(value.is_string(), value, "text in double quotes")) return false;
    *std::get<std::string*>(field.member) = value.text;
  } else {
    const std::optional<Numbers> numbers = read_numbers(value, field, problems);
    if (!numbers) return false;
    store_numbers(*numbers, field);
  }
  return true;
}

void read_fields(const Json& object, const FieldTable& table, Problems& problems,
                 std::vector<std::string> other_keys) {
  if (!problems.expect(object.is_object(), object, "an object")) return;
  problems.check_keys(object, keys_of(table, std::move(other_keys)));
  for (const Field& field : table) {
    if (const Json* value = object.find(field.key)) read_field(*value, field, problems);
  }
}

std::vector<std::string> keys_of(const FieldTable& table, std::vector<std::string> other_keys) {
  std::vector<std::string> keys;
  for (const Field& field : table) keys.emplace_back(field.key);
  for (std::string& key : other_keys) keys.push_back(std::move(key));
  return keys;
}

fs::path path_in(const Json& value) {
  const fs::path& folder = value.place->source->folder;
  std::string written = value.text;
  // A file that was written on Windows separates folders with backslashes.
  if (std::error_code error; !fs::exists(folder / written, error)) {
    std::ranges::replace(written, '\\', '/');
  }
  return folder / written;
}

}  // namespace skybake
