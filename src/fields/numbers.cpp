#include "fields/numbers.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <charconv>

#include "support/notes.hpp"

namespace skybake {
namespace {

/// Such a colour is valid, but far brighter than white, and nearly always a slip.
void note_if_8_bit(const Json& color) {
  const auto is_code = [](const Json& item) {
    return item.is_number() && item.number >= 0 && item.number <= 255 &&
           std::trunc(item.number) == item.number;
  };
  if (!color.is_array() || color.items.size() != 3 || !std::ranges::all_of(color.items, is_code))
    return;
  const ivec3 codes(color.items[0].number, color.items[1].number, color.items[2].number);
  if (std::max({codes.r, codes.g, codes.b}) < 16) return;
  note(
      fmt::format("{}: this looks like 0 to 255, but a list is linear light, where 1 is white. "
                  "Did you mean \"#{:02x}{:02x}{:02x}\"?",
                  color.place->describe(), codes.r, codes.g, codes.b));
}

class NumberReader {
 public:
  explicit NumberReader(Problems& problems) : problems_(problems) {}

  Numbers numbers;

  void number(const Json& value, Range range, bool is_whole = false) {
    const bool is_right =
        value.is_number() && (!is_whole || std::trunc(value.number) == value.number);
    if (!problems_.expect(is_right, value, is_whole ? "a whole number" : "a number")) return;
    if (value.number < range.min || value.number > range.max) {
      problems_.add(value, fmt::format("{} is out of range. Use a value from {} to {}.",
                                       value.number, range.min, range.max));
    }
    numbers.push_back(value.number);
  }

  void row(const Json& value, std::size_t size, std::string_view what, Range range,
           bool is_whole = false) {
    if (!problems_.expect(value.is_array() && value.items.size() == size, value, what)) return;
    for (const Json& item : value.items) number(item, range, is_whole);
  }

  void unit_row(const Json& value, std::size_t size, std::string_view what) {
    row(value, size, what, {-HUGE_VAL, HUGE_VAL});
    if (numbers.size() != size) return;
    dvec4 vector(numbers[0], numbers[1], numbers[2], size == 4 ? numbers[3] : 0);
    if (vector == dvec4(0)) {
      problems_.add(value, "has zero length, so it points nowhere. Any other length will do.");
      return;
    }
    vector = unit(vector);
    for (std::size_t i = 0; i < size; ++i) numbers[i] = vector[int(i)];
  }

  void color(const Json& value) {
    std::uint32_t hex = 0;
    const std::string_view text = value.text;
    if (text.size() == 7 && text[0] == '#' &&
        std::from_chars(text.begin() + 1, text.end(), hex, 16).ptr == text.end()) {
      const Color linear = color_from_hex(hex);
      numbers.insert(numbers.end(), {linear.r, linear.g, linear.b});
    } else {
      row(value, 3, "a colour, \"#rrggbb\" or linear [r, g, b]", field::color_range);
      note_if_8_bit(value);
    }
  }

  void stop(const Json& value) {
    const bool is_pair = value.is_array() && value.items.size() == 2;
    if (!problems_.expect(is_pair, value, "[elevation_deg, colour]")) return;
    number(value.items[0], field::elevation_range_deg);
    color(value.items[1]);
  }

  void list(const Json& value, std::string_view what, void (NumberReader::*read)(const Json&)) {
    const bool is_list =
        value.is_array() && !value.items.empty() && value.items.size() <= max_list_items;
    if (!problems_.expect(is_list, value,
                          fmt::format("a list of 1 to {} {}", max_list_items, what))) {
      return;
    }
    for (const Json& item : value.items) (this->*read)(item);
  }

 private:
  Problems& problems_;
};

using Row = std::span<const double>;

dvec3 triple(Row row) { return {row[0], row[1], row[2]}; }

void store(Row row, int& member) { member = int(row[0]); }
void store(Row row, double& member) { member = row[0]; }
void store(Row row, Rate& member) { member = {row[0]}; }
void store(Row row, dvec3& member) { member = triple(row); }
void store(Row row, ivec3& member) { member = triple(row); }
void store(Row row, dvec4& member) { member = {triple(row), row[3]}; }

void store(Row row, std::vector<Color>& member) {
  member.clear();
  for (; !row.empty(); row = row.subspan(3)) member.push_back(triple(row));
}

void store(Row row, std::vector<ColorStop>& member) {
  member.clear();
  for (; !row.empty(); row = row.subspan(4)) member.push_back({row[0], triple(row.subspan(1))});
  std::ranges::stable_sort(member, {}, &ColorStop::elevation_deg);
}

template <class Value>
void store(Row row, std::optional<Value>& member) {
  store(row, member.emplace());
}

}  // namespace

bool holds_numbers(FieldKind kind) {
  using enum FieldKind;
  return kind != flag && kind != choice && kind != text && kind != paths;
}

std::optional<Numbers> read_numbers(const Json& value, const Field& field, Problems& problems) {
  const std::size_t known_problems = problems.count();
  NumberReader reader(problems);
  switch (field.kind) {
    using enum FieldKind;
    case color:
      reader.color(value);
      break;
    case vector:
      reader.row(value, 3, "a list of 3 numbers", field.range);
      break;
    case counts:
      reader.row(value, 3, "a list of 3 whole numbers", field.range, true);
      break;
    case direction:
      reader.unit_row(value, 3, "a direction, [x, y, z]");
      break;
    case quaternion:
      reader.unit_row(value, 4, "a quaternion, [x, y, z, w]");
      break;
    case stops:
      reader.list(value, "stops", &NumberReader::stop);
      break;
    case colors:
      reader.list(value, "colours", &NumberReader::color);
      break;
    default:
      reader.number(value, field.range, field.kind == integer);
  }
  if (problems.count() != known_problems) return std::nullopt;
  return std::move(reader.numbers);
}

void store_numbers(std::span<const double> numbers, const Field& field) {
  std::visit(
      [&](auto* member) {
        if constexpr (requires { store(numbers, *member); }) store(numbers, *member);
      },
      field.member);
}

}  // namespace skybake
