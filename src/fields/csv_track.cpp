#include "fields/csv_track.hpp"

#include <algorithm>
#include <numeric>

#include "fields/read.hpp"
#include "support/errors.hpp"
#include "support/text.hpp"

namespace skybake {
namespace {

using Columns = std::vector<std::size_t>;
using Names = std::vector<std::string>;

// A log that starts later than this holds the readings of a clock, and counts from its first row.
constexpr double earliest_clock_s = 1000;
// Loggers write many rows a second, so a clock that steps by more than this is not in seconds.
constexpr double longest_log_step_s = 2;

/// The last letters of the columns that make up a value.
Names parts_of(const Field& field) {
  if (field.kind == FieldKind::quaternion) return {"x", "y", "z", "w"};
  if (field.kind == FieldKind::color) return {"r", "g", "b"};
  if (field.kind == FieldKind::vector || field.kind == FieldKind::direction) return {"x", "y", "z"};
  return {""};
}

std::optional<std::size_t> find_column(const Csv& csv, std::string_view name) {
  const Names& cells = csv.header.cells;
  const auto has_name = [&](const std::string& cell) { return parse_heading(cell).name == name; };
  const auto found = std::ranges::find_if(cells, has_name);
  if (found == cells.end()) return std::nullopt;
  if (const auto twin = std::find_if(found + 1, cells.end(), has_name); twin != cells.end()) {
    throw InputError("{}:{}: the columns {} and {} have one name. Rename one.", csv.source->name,
                     csv.header.line, quote(*found), quote(*twin));
  }
  return found - cells.begin();
}

std::optional<std::size_t> time_column(const Csv& csv) {
  if (csv.header.cells.empty()) return 0;
  for (const std::string_view name : time_headings) {
    if (const auto column = find_column(csv, name)) return column;
  }
  return std::nullopt;
}

Columns guess_columns(const Csv& csv, const Field& field) {
  const std::optional<std::size_t> time = time_column(csv);
  Columns columns = columns_for(csv, field);
  Names wanted = parts_of(field);
  if (time && wanted.size() == 1 && csv.header.cells.size() == 2) columns = {1 - *time};
  if (time && columns.size() == wanted.size()) {
    columns.insert(columns.begin(), *time);
    return columns;
  }
  for (std::string& name : wanted) {
    name.insert(0, name.empty() ? field.key : wanted.size() == 4 ? "q" : "");
  }
  throw InputError(
      "{}:{}: {} needs the columns time, {}, but found {}. Rename them, or list them in "
      "\"columns\", time first.",
      csv.source->name, std::max(csv.header.line, 1), field.key, join(wanted),
      csv.header.cells.empty() ? "no header" : quote(join(csv.header.cells)));
}

Columns listed_columns(const Csv& csv, const Json& list, const Field& field, Problems& problems) {
  const std::size_t count = 1 + parts_of(field).size();
  if (!problems.expect(list.is_array() && list.items.size() == count, list,
                       fmt::format("a list of {} columns, time first", count))) {
    return {};
  }
  Columns columns;
  for (const Json& item : list.items) {
    const Names& names = csv.header.cells;
    int number = int(std::ranges::find(names, item.text) - names.begin()) + 1;
    if (!item.is_string()) {
      read_field(item, field::integer("", number, {1, double(csv.rows[0].cells.size())}, ""),
                 problems);
    } else if (number > int(names.size())) {
      problems.add(item, fmt::format("{} has no column {}. {}", csv.source->name, quote(item.text),
                                     names.empty() ? "Give columns by number, from 1."
                                                   : suggest(item.text, names)));
    }
    columns.push_back(number - 1);
  }
  return columns;
}

double scale_of(const Csv& csv, std::size_t column) {
  return column < csv.header.cells.size() ? parse_heading(csv.header.cells[column]).scale : 0;
}

/// Brings times to seconds from the start, and values to the field's unit.
void convert_units(std::vector<Numbers>& rows, const Csv& csv, const Columns& columns,
                   int time_unit) {
  const auto [first, last] =
      std::ranges::minmax(rows, {}, [](const Numbers& row) { return row[0]; });
  double second = time_unit < 0 ? scale_of(csv, columns[0]) : std::pow(1e-3, time_unit);
  if (second == 0 && first[0] >= earliest_clock_s &&
      last[0] - first[0] > longest_log_step_s * double(rows.size())) {
    throw InputError(
        "{}:{}: times such as {} may not be seconds. Give the track a \"time_unit\" ({}), or put "
        "the unit in the heading, as in time_ms.",
        csv.source->name, csv.rows[0].line, first[0], join(time_unit_names()));
  }
  if (second == 0) second = 1;
  const double start = first[0] * second >= earliest_clock_s ? first[0] : 0;
  for (Numbers& row : rows) row[0] = (row[0] - start) * second;
  for (std::size_t i = 1; i < columns.size(); ++i) {
    if (const double scale = scale_of(csv, columns[i]); scale != 0) {
      for (Numbers& row : rows) row[i] *= scale;
    }
  }
}

Json key_from(const Numbers& row, const std::shared_ptr<const Place>& place) {
  Json value{.type = Json::Type::array, .place = place};
  for (const double number : row) {
    value.items.push_back({.type = Json::Type::number, .number = number, .place = place});
  }
  if (row.size() == 2) return value;
  Json key{.type = Json::Type::array, .items = {value.items[0]}, .place = place};
  value.items.erase(value.items.begin());
  key.items.push_back(std::move(value));
  return key;
}

}  // namespace

// The fullest set of columns under any of the prefixes that loggers and engines use.
Columns columns_for(const Csv& csv, const Field& field) {
  const bool is_quaternion = field.kind == FieldKind::quaternion;
  if (csv.header.cells.empty()) {
    // Time, then the value; or time, position and quaternion.
    const std::size_t width = csv.rows[0].cells.size();
    const bool is_pose = width == 8 && (is_quaternion || field.key == "position_m");
    Columns columns(is_pose || width == 1 + parts_of(field).size() ? parts_of(field).size() : 0);
    std::iota(columns.begin(), columns.end(), is_pose && is_quaternion ? 4 : 1);
    return columns;
  }
  Names prefixes{parse_heading(field.key).name};
  if (is_quaternion) {
    prefixes.insert(prefixes.end(), {"q", "quat", "quaternion", "rot", "rotation", "rotationvector",
                                     "orientation"});
  } else if (field.key == "position_m") {
    prefixes.insert(prefixes.end(), {"p", "pos", "loc", "location", "t"});
  }
  // Bare x, y and z belong to a quaternion if there is a w.
  if (parts_of(field).size() > 1 && is_quaternion == find_column(csv, "w").has_value()) {
    prefixes.emplace_back();
  }
  Columns fullest;
  for (const std::string& prefix : prefixes) {
    Columns columns;
    for (const std::string& part : parts_of(field)) {
      if (const auto column = find_column(csv, prefix + part)) columns.push_back(*column);
    }
    if (columns.size() > fullest.size()) fullest = columns;
  }
  return fullest;
}

const Names& csv_track_keys() {
  static const Names keys{"csv", "columns", "time_unit"};
  return keys;
}

const Names& time_unit_names() {
  static const Names names{"s", "ms", "us", "ns"};
  return names;
}

void read_csv_keys(const Json& track, const Field& field, Problems& problems,
                   const std::function<void(const Json&)>& add_key) {
  const std::size_t known_problems = problems.count();
  const Json& file = *track.find("csv");
  std::vector<std::filesystem::path> paths;
  if (problems.expect(file.is_string(), file, "a path")) {
    read_field(file, field::paths("", paths, ""), problems);
  }
  int time_unit = -1;
  if (const Json* unit = track.find("time_unit")) {
    read_field(*unit, field::choice("", time_unit, time_unit_names(), ""), problems);
  }
  if (field.kind == FieldKind::stops || field.kind == FieldKind::colors) {
    problems.add(file, "a whole list cannot come from a file. Give each colour its own track.");
  }
  if (problems.count() != known_problems) return;
  try {
    const Csv csv = read_csv(paths[0]);
    const Json* listed = track.find("columns");
    const Columns columns = listed != nullptr ? listed_columns(csv, *listed, field, problems)
                                              : guess_columns(csv, field);
    if (problems.count() != known_problems) return;
    std::vector<Numbers> rows = csv.numbers(columns);
    convert_units(rows, csv, columns, time_unit);

    Columns order(rows.size());
    std::iota(order.begin(), order.end(), 0);
    std::ranges::stable_sort(order, {}, [&](std::size_t row) { return rows[row][0]; });
    const Numbers* previous = nullptr;
    double turns = 0;
    for (const std::size_t index : order) {
      if (previous != nullptr && *previous == rows[index]) continue;
      Numbers row = rows[index];
      // A compass steps from 359 to 1 without turning all the way back.
      if (previous != nullptr && row.size() == 2 && field.range.max == field::any_angle_deg.max &&
          field.key.ends_with("_deg")) {
        const double step = row[1] - (*previous)[1];
        if (std::abs(step) > 270 && std::abs(step) < 360) turns -= std::copysign(1, step);
        row[1] += 360 * turns;
      }
      add_key(key_from(row, std::make_shared<Place>(Place{csv.source, csv.rows[index].line})));
      previous = &rows[index];
    }
  } catch (const InputError& error) {
    problems.add(error);
  }
}

}  // namespace skybake
