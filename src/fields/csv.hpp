#pragma once

#include <array>
#include <filesystem>
#include <memory>
#include <span>
#include <string>
#include <vector>

#include "fields/json.hpp"
#include "fields/numbers.hpp"

namespace skybake {

/// A heading without case, spacing or punctuation, and with its unit taken off.
struct Heading {
  std::string name;
  double scale = 0;  ///< To seconds, metres or degrees; 0 if it names no unit.
};

Heading parse_heading(std::string_view text);

/// What a column of times is called, the likeliest first.
inline constexpr std::array<std::string_view, 6> time_headings{
    "secondselapsed", "elapsed", "time", "t", "seconds", "timestamp"};

/// A table of numbers over time, as loggers and spreadsheets save it.
struct Csv {
  struct Row {
    int line = 0;
    std::vector<std::string> cells;
  };

  std::shared_ptr<const Source> source;
  char separator = ',';
  Row header;  ///< Has no cells if the file starts with numbers.
  std::vector<Row> rows;

  /// The numbers in those columns, row by row. The cells together show whether a point or a comma
  /// is the decimal mark. Throws InputError at a cell that is no number, or that could be two.
  std::vector<Numbers> numbers(std::span<const std::size_t> columns) const;
};

/// Finds the separator and the header, and skips titles, comments and empty rows. Throws
/// InputError if there are no rows of numbers.
Csv read_csv(const std::filesystem::path& path);

}  // namespace skybake
