#include "fields/csv.hpp"

#include <algorithm>
#include <array>
#include <cctype>
#include <map>

#include "fields/plain_text.hpp"
#include "support/errors.hpp"
#include "support/files.hpp"
#include "support/text.hpp"

namespace skybake {
namespace {

constexpr std::size_t max_cells = 2'000'000;
constexpr std::size_t max_title_rows = 200;

void replace_all(std::string& text, std::string_view from, std::string_view to) {
  std::string result;
  std::size_t start = 0;
  for (std::size_t at = 0; (at = text.find(from, start)) != text.npos; start = at + from.size()) {
    result.append(text, start, at - start).append(to);
  }
  if (start > 0) text = result.append(text, start);
}

/// Takes one row off `text`, by RFC 4180, and counts the lines that it spans.
std::vector<std::string> take_row(std::string_view& text, char separator, int& line) {
  std::vector<std::string> cells(1);
  bool is_quoted = false;
  while (!text.empty() && cells.size() <= max_cells) {
    const char letter = text.front();
    text.remove_prefix(1);
    line += letter == '\n' ? 1 : 0;
    if (letter == '"' && is_quoted && text.starts_with('"')) {
      cells.back() += '"';
      text.remove_prefix(1);
    } else if (letter == '"' && (is_quoted || cells.back().empty())) {
      is_quoted = !is_quoted;
    } else if (letter == '\n' && !is_quoted) {
      break;
    } else if (letter == separator && !is_quoted) {
      if (separator != ' ' || !cells.back().empty()) cells.emplace_back();
    } else if (!cells.back().empty() || (letter != ' ' && letter != '\t')) {
      cells.back() += letter;
    }
  }
  for (std::string& cell : cells) cell = std::string(trimmed(cell));
  while (!cells.empty() && cells.back().empty()) cells.pop_back();
  return cells;
}

/// Reads digits that may be grouped in threes, with `mark` before the decimals.
std::optional<double> parse_grouped(std::string_view text, char mark) {
  const std::size_t sign = std::min(text.find_first_not_of("+-"), text.size());
  const std::size_t end = std::min(text.find_first_of(std::string{mark, 'e', 'E'}), text.size());
  std::string plain;
  for (std::size_t i = 0; i < text.size(); ++i) {
    const bool is_digit = std::isdigit(static_cast<unsigned char>(text[i])) != 0;
    if (i < end && i > sign && (end - i) % 4 == 0 && !is_digit) {
      if (std::string_view(".,' ").find(text[i]) == text.npos || text[sign] == '0') {
        return std::nullopt;
      }
      if (i - sign > 3 && std::isdigit(static_cast<unsigned char>(text[i - 4])) != 0) {
        return std::nullopt;
      }
    } else if (text[i] == '.' && mark != '.') {
      return std::nullopt;
    } else {
      plain += text[i] == mark ? '.' : text[i];
    }
  }
  return parse_number(plain);
}

/// A number, or hours:minutes:seconds.
std::optional<double> parse_cell(std::string_view text, char mark) {
  const std::size_t first = text.find(':');
  if (first == text.npos) return parse_grouped(text, mark);
  const std::size_t last = text.rfind(':');
  const auto hours = first == last ? 0 : parse_number(text.substr(0, first));
  const std::size_t start = first == last ? 0 : first + 1;
  const auto minutes = parse_number(text.substr(start, last - start));
  const auto seconds = parse_grouped(text.substr(last + 1), mark);
  if (!hours || !minutes || !seconds || text.find('-') != text.npos) return std::nullopt;
  return *hours * 3600 + *minutes * 60 + *seconds;
}

bool is_number(const std::string& cell) { return parse_cell(cell, '.') || parse_cell(cell, ','); }

bool is_data(const std::vector<std::string>& cells) {
  const std::size_t count = std::ranges::count_if(cells, is_number);
  return count >= 2 && 2 * count >= cells.size() - std::ranges::count(cells, "");
}

/// A spreadsheet's #DIV/0! in a row of numbers is no remark, but a row that is commented out is.
bool is_remark(const Csv::Row& row) {
  const std::string& first = row.cells[0];
  return first.starts_with('#') &&
         (!is_data(row.cells) || is_number(std::string(trimmed(first.substr(1)))));
}

/// The one that makes most of the first rows into numbers.
char separator_of(std::string_view text) {
  const auto score = [&](char separator) {
    std::string_view rest = text.substr(0, 1 << 16);
    int line = 0;
    int data_rows = 0;
    while (!rest.empty()) data_rows += is_data(take_row(rest, separator, line)) ? 1 : 0;
    return data_rows;
  };
  // A comma may be a decimal mark and a space may pad, so they lose a tie.
  char best = '\t';
  int best_score = 0;
  for (const char separator : {'\t', ';', '|', ',', ' '}) {
    if (const int its_score = score(separator); its_score > best_score) {
      best = separator;
      best_score = its_score;
    }
  }
  return best;
}

/// The header is the row that names the time, or else the last that is as wide as any. Whatever
/// lies between it and the numbers is kept, so that a damaged first row is reported.
void take_header(const std::vector<Csv::Row>& titles, Csv& csv) {
  const auto rank = [](const Csv::Row& row) {
    const bool names_time = std::ranges::any_of(row.cells, [](const std::string& cell) {
      return std::ranges::find(time_headings, parse_heading(cell).name) != time_headings.end();
    });
    const bool is_named = row.cells.size() > 1 && std::ranges::none_of(row.cells, is_number);
    return std::tuple(is_named, names_time, row.cells.size(), row.line);
  };
  const auto header = std::ranges::max_element(titles, {}, rank);
  const bool has_header = header != titles.end() && std::get<0>(rank(*header));
  if (has_header) csv.header = *header;
  std::copy_if(has_header ? header + 1 : titles.begin(), titles.end(),
               std::inserter(csv.rows, csv.rows.begin()), [&](const Csv::Row& row) {
                 const bool is_rule = row.cells[0].find_first_not_of("-=") == std::string::npos &&
                                      !row.cells[0].empty();
                 return !is_remark(row) && !is_rule && (has_header || row.cells.size() > 1);
               });
}

}  // namespace

Heading parse_heading(std::string_view text) {
  static const std::map<std::string, double, std::less<>> units{
      {"s", 1},     {"sec", 1},      {"seconds", 1}, {"ms", 1e-3}, {"millis", 1e-3}, {"us", 1e-6},
      {"ns", 1e-9}, {"nanos", 1e-9}, {"min", 60},    {"h", 3600},  {"m", 1},         {"mm", 1e-3},
      {"cm", 1e-2}, {"km", 1e3},     {"ft", 0.3048}, {"deg", 1},   {"rad", 180 / pi}};
  std::string lower = lower_case(text);
  replace_all(lower, "\xc2\xb5", "u");
  std::vector<std::string> words(1);
  for (const unsigned char letter : lower) {
    if (std::isalnum(letter) != 0) {
      words.back() += char(letter);
    } else if (!words.back().empty()) {
      words.emplace_back();
    }
  }
  if (words.back().empty()) words.pop_back();
  const auto unit = words.size() > 1 ? units.find(words.back()) : units.end();
  if (unit == units.end()) return {join(words, "")};
  words.pop_back();
  return {join(words, ""), unit->second};
}

std::vector<Numbers> Csv::numbers(std::span<const std::size_t> columns) const {
  const auto fail = [&](const Row& row, std::size_t column, std::string_view message) {
    return InputError(
        "{}:{}: column {}: {} {}", source->name, row.line,
        column < header.cells.size() ? quote(header.cells[column]) : std::to_string(column + 1),
        quote(column < row.cells.size() ? row.cells[column] : ""), message);
  };
  std::array<std::vector<Numbers>, 2> tables;  // with a decimal point, and with a comma
  std::array<bool, 2> is_possible{true, true};
  std::optional<InputError> doubt;
  for (const Row& row : rows) {
    for (auto& table : tables) table.emplace_back();
    for (const std::size_t column : columns) {
      const std::string cell = column < row.cells.size() ? row.cells[column] : "";
      const std::array readings{parse_cell(cell, '.'), parse_cell(cell, ',')};
      if (!readings[0] && !readings[1]) {
        throw fail(row, column,
                   cell.empty() ? "is empty. Fill it in, or remove the row."
                                : "is not a number. Correct it, or remove the row.");
      }
      for (const int mark : {0, 1}) {
        is_possible[mark] = is_possible[mark] && readings[mark];
        tables[mark].back().push_back(readings[mark].value_or(0));
      }
      if (!is_possible[0] && !is_possible[1]) {
        throw fail(row, column,
                   "has another decimal mark than the cells before it. Use one throughout.");
      }
      if (!doubt && readings[0] != readings[1] &&
          (separator == ';' || cell.find(',') != cell.npos)) {
        doubt = fail(row, column,
                     "could hold decimals or thousands. Save it with no thousands separator, or "
                     "with another number of decimals.");
      }
    }
  }
  if (is_possible[0] && is_possible[1] && doubt) throw InputError(*doubt);
  return std::move(tables[is_possible[0] ? 0 : 1]);
}

Csv read_csv(const fs::path& path) {
  std::string content = plain_text(read_file(path, max_json_bytes), path.string());
  replace_all(content, "\xe2\x88\x92", "-");
  for (const char* space : {"\xc2\xa0", "\xe2\x80\xaf"}) replace_all(content, space, " ");

  Csv csv{std::make_shared<Source>(Source{path.string()}), separator_of(content)};
  std::vector<Csv::Row> titles;
  std::size_t cells = 0;
  int line = 1;
  for (std::string_view rest = content; !rest.empty() && titles.size() < max_title_rows;) {
    Csv::Row row{line};
    row.cells = take_row(rest, csv.separator, line);
    if ((cells += row.cells.size()) > max_cells) {
      throw InputError("{}: more than the limit of {} cells. Thin out its rows.", path.string(),
                       max_cells);
    }
    if (row.cells.empty()) continue;
    if (csv.rows.empty() && (is_remark(row) || !is_data(row.cells))) {
      titles.push_back(std::move(row));
    } else if (!is_remark(row)) {
      csv.rows.push_back(std::move(row));
    }
  }
  if (csv.rows.empty()) {
    throw InputError(
        "{}: no rows of numbers. A track is a CSV file with a time and values in each row.",
        path.string());
  }
  take_header(titles, csv);
  // Logs that were joined repeat their header.
  std::erase_if(csv.rows, [&](const Csv::Row& row) { return row.cells == csv.header.cells; });
  return csv;
}

}  // namespace skybake
