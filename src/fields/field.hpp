#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

#include "support/color.hpp"
#include "support/math.hpp"

// A struct declares its fields once, as a table bound to its members. The members' initialisers are
// the defaults. Parsing, range checks, keyframes, the schema and the reference all read the table.
namespace skybake {

struct Range {
  double min = 0;
  double max = 0;
};

/// An amount per second. It is integrated from time 0, so that keying it never makes a jump.
struct Rate {
  double value = 0;
  double integral = 0;
  double integral_per_loop = 0;
  /// The integral along a bearing, as world x and z. See Field::along().
  dvec2 travel{0};
  dvec2 travel_per_loop{0};
};

struct ColorStop {
  double elevation_deg = 0;
  Color color{0};
};

enum class FieldKind {
  flag,        ///< bool
  integer,     ///< int
  number,      ///< double, or optional
  rate,        ///< Rate
  color,       ///< Color, or optional
  vector,      ///< dvec3
  direction,   ///< dvec3 or optional, given at any non-zero length and stored at unit length
  quaternion,  ///< optional dvec4, likewise
  counts,      ///< ivec3
  choice,      ///< int: the index among `choices`
  text,        ///< string
  paths,       ///< one path or a list, made relative to the file that holds it; each must exist
  stops,       ///< ColorStops, sorted by elevation
  colors,      ///< a list of Colors
};

struct Field {
  using Member = std::variant<bool*, int*, double*, std::optional<double>*, Rate*, dvec3*,
                              std::optional<dvec3>*, std::optional<dvec4>*, ivec3*, std::string*,
                              std::vector<std::filesystem::path>*, std::vector<ColorStop>*,
                              std::vector<Color>*>;

  FieldKind kind;
  std::string_view key;  ///< Ends in its unit. Also the member's name in the shader's struct.
  Member member;
  Range range;  ///< Of each number in it.
  std::string_view doc;
  std::vector<std::string> choices;
  bool is_fixed = false;
  std::string_view bearing_key;

  /// Refuses keyframes. Integers, flags, text and paths always do.
  Field fixed() && {
    is_fixed = true;
    return std::move(*this);
  }
  /// Makes a rate a speed toward the azimuth in the field `key`.
  Field along(std::string_view azimuth_key) && {
    bearing_key = azimuth_key;
    return std::move(*this);
  }
};

using FieldTable = std::vector<Field>;

/// What a rule that spans fields finds wrong. The loader adds the file, line and path of `key`.
struct Complaint {
  std::string key;
  std::string message;  ///< The cause and the remedy.
};
using Complaints = std::vector<Complaint>;

namespace field {

inline constexpr Range unit_range{0, 1};
inline constexpr Range any_angle_deg{-1e6, 1e6};
inline constexpr Range elevation_range_deg{-90, 90};
inline constexpr Range color_range{0, 1e6};

inline Field flag(std::string_view key, bool& member, std::string_view doc) {
  return {FieldKind::flag, key, &member, {}, doc};
}
inline Field integer(std::string_view key, int& member, Range range, std::string_view doc) {
  return {FieldKind::integer, key, &member, range, doc};
}
Field number(std::string_view key, auto& member, Range range, std::string_view doc) {
  return {FieldKind::number, key, &member, range, doc};
}
inline Field rate(std::string_view key, Rate& member, Range range, std::string_view doc) {
  return {FieldKind::rate, key, &member, range, doc};
}
Field color(std::string_view key, auto& member, std::string_view doc) {
  return {FieldKind::color, key, &member, color_range, doc};
}
inline Field vector(std::string_view key, dvec3& member, Range range, std::string_view doc) {
  return {FieldKind::vector, key, &member, range, doc};
}
Field direction(std::string_view key, auto& member, std::string_view doc) {
  return {FieldKind::direction, key, &member, {}, doc};
}
inline Field quaternion(std::string_view key, std::optional<dvec4>& member, std::string_view doc) {
  return {FieldKind::quaternion, key, &member, {}, doc};
}
inline Field counts(std::string_view key, ivec3& member, Range range, std::string_view doc) {
  return {FieldKind::counts, key, &member, range, doc};
}
inline Field choice(std::string_view key, int& member, std::vector<std::string> choices,
                    std::string_view doc) {
  return {FieldKind::choice, key, &member, {}, doc, std::move(choices)};
}
inline Field text(std::string_view key, std::string& member, std::string_view doc) {
  return {FieldKind::text, key, &member, {}, doc};
}
inline Field paths(std::string_view key, std::vector<std::filesystem::path>& member,
                   std::string_view doc) {
  return {FieldKind::paths, key, &member, {}, doc};
}
inline Field stops(std::string_view key, std::vector<ColorStop>& member, std::string_view doc) {
  return {FieldKind::stops, key, &member, color_range, doc};
}
inline Field colors(std::string_view key, std::vector<Color>& member, std::string_view doc) {
  return {FieldKind::colors, key, &member, color_range, doc};
}

}  // namespace field
}  // namespace skybake
