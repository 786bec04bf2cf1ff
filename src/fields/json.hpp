#pragma once

#include <exception>
#include <filesystem>
#include <memory>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace skybake {

inline constexpr std::size_t max_json_bytes = std::size_t{16} << 20;
inline constexpr std::size_t max_json_depth = 64;

/// A file, or whatever else holds text that users wrote.
struct Source {
  std::string name;
  std::filesystem::path folder;  ///< What relative paths in it start from.
};

/// Where a value was written. It stays with the value when documents are merged.
struct Place {
  std::shared_ptr<const Source> source;
  int line = 0;  ///< 0 if the source has no lines.
  std::shared_ptr<const Place> parent;
  std::string step;  ///< ".key" or "[index]".

  /// Such as "dusk.json:14: layers[2].coverage".
  std::string describe() const;
};

/// A JSON value that knows its place.
struct Json {
  enum class Type { null, boolean, number, string, array, object };

  Type type = Type::null;
  double number = 0;  ///< A boolean is 0 or 1.
  std::string text;
  std::vector<Json> items;  ///< An array's elements or an object's members, in order.
  std::string key;          ///< If this is a member.
  std::shared_ptr<const Place> place;

  bool is_null() const { return type == Type::null; }
  bool is_boolean() const { return type == Type::boolean; }
  bool is_number() const { return type == Type::number; }
  bool is_string() const { return type == Type::string; }
  bool is_array() const { return type == Type::array; }
  bool is_object() const { return type == Type::object; }

  /// Null if this is no object or has no such member.
  const Json* find(std::string_view member_key) const;
  Json* find(std::string_view member_key);
  /// Replaces or adds a member.
  Json& put(std::string_view member_key, Json value);
  void erase(std::string_view member_key);

  /// For messages: a short value as it was written, or its kind.
  std::string describe() const;
};

/// Gathers what is wrong with an input, so that all of it is reported at once.
class Problems {
 public:
  /// `message` gives the cause and the remedy.
  void add(const Place& place, std::string_view message);
  void add(const Json& value, std::string_view message) { add(*value.place, message); }
  /// For an error that names its own place.
  void add(const std::exception& error);
  /// Adds "expected WHAT, but found ..." unless `is_right`, which it returns.
  bool expect(bool is_right, const Json& value, std::string_view what);
  /// Complains of each member whose key is not among `valid`, with the nearest that is.
  void check_keys(const Json& object, std::span<const std::string> valid);

  std::size_t count() const { return count_; }
  /// Throws an InputError with a line for each problem.
  void throw_if_any() const;

 private:
  void list(std::string line);

  std::vector<std::string> lines_;
  std::size_t count_ = 0;
};

/// Takes a byte-order mark, CRLF and comments. Bad syntax or a broken limit throws InputError, and
/// repeated keys go to `problems`.
Json parse_json(std::string_view text, const Source& source, Problems& problems);
Json read_json(const std::filesystem::path& path, Problems& problems);

/// Text as a JSON string, cut short if it is long, so that a message can show it.
std::string quote(std::string_view text, std::size_t max_bytes = 80);

}  // namespace skybake
