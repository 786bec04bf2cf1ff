#include <erfa.h>
#include <erfam.h>

#include <algorithm>
#include <optional>
#include <string>

#include "astro/ephemeris.hpp"
#include "support/errors.hpp"
#include "support/text.hpp"

namespace skybake {
namespace {

constexpr double modified_julian_date_of_1970 = 40587;

bool is_digit(char letter) { return letter >= '0' && letter <= '9'; }

// Reads a date and time from left to right. Each part throws if it is missing or impossible.
class UtcReader {
 public:
  explicit UtcReader(std::string_view text) : typed_(text), lowered_(lower_case(text)) {}

  double seconds() {
    skip_spaces();
    const double date_s = read_date();
    const double time_s = read_time();
    const double offset_s = read_offset();
    skip_spaces();
    if (!rest().empty()) refuse(fmt::format("has \"{}\" after its time zone", typed_.substr(at_)));
    return date_s + time_s - offset_s;
  }

 private:
  double read_date() {
    const std::size_t leading = digits_ahead();
    if (leading == 1 || leading == 2) {
      refuse("is ambiguous: countries order day, month and year differently");
    }
    const int year = leading == 4 || leading == 8 ? number(4, 4).value_or(-1) : -1;
    const bool has_hyphens = accept("-");
    const int month = number(has_hyphens ? 1 : 2, 2).value_or(-1);
    const int day = accept("-") == has_hyphens ? number(1, 2).value_or(-1) : -1;
    if (year < 0 || month < 0 || day < 0) refuse("does not start with a date as year-month-day");
    double epoch = 0;
    double date = 0;
    const int status = eraCal2jd(year, month, day, &epoch, &date);
    if (status == -2) refuse(fmt::format("is impossible: there is no month {}", month));
    if (status != 0) {
      refuse(fmt::format("is impossible: month {} of {} has no day {}", month, year, day));
    }
    return (date - modified_julian_date_of_1970) * ERFA_DAYSEC;
  }

  double read_time() {
    accept("t");
    skip_spaces();
    const std::optional<int> hour = number(1, 2);
    if (!hour) refuse("is ambiguous: it has no time of day");
    const int minute = sixtieths().value_or(0);
    double second = 0;
    if (const std::optional<int> whole = sixtieths()) {
      second = *whole;
      if (accept(".") || accept(",")) {
        for (double place = 0.1; digits_ahead() > 0; place /= 10) second += place * digit();
      }
    }
    const bool is_end_of_day = *hour == 24 && minute == 0 && second == 0;
    if (*hour > 23 && !is_end_of_day) refuse("is impossible: a day ends at 24:00");
    if (minute > 59) refuse(fmt::format("is impossible: an hour has no minute {}", minute));
    // A leap second ends a quarter of an hour in every time zone.
    if (second >= (minute % 15 == 14 ? 61 : 60)) {
      refuse(fmt::format("is impossible: that minute has no second {}", int(second)));
    }
    return (*hour * 60 + minute) * 60 + second;
  }

  double read_offset() {
    skip_spaces();
    if (accept("z")) return 0;
    if (accept("am") || accept("pm")) refuse("uses the 12-hour clock; hours run from 0 to 23");
    const bool names_utc = accept("utc") || accept("gmt");
    const bool is_west = accept("-") || accept("\u2212");
    if (!is_west && !accept("+")) {
      if (names_utc) return 0;
      if (rest().empty()) refuse("is ambiguous: with no Z or offset it could be a local time");
      const bool is_name = rest()[0] >= 'a' && rest()[0] <= 'z';
      refuse(fmt::format(fmt::runtime(is_name ? "is ambiguous: \"{}\" is no fixed offset from UTC"
                                              : "has \"{}\" where Z or an offset belongs"),
                         typed_.substr(at_)));
    }
    const std::optional<int> hours = number(1, digits_ahead() == 3 ? 1 : 2);
    const int minutes = sixtieths().value_or(0);
    if (!hours || *hours > 14 || minutes > 59) {
      refuse("is impossible: offsets from UTC run from -14:00 to +14:00");
    }
    return (is_west ? -60 : 60) * (*hours * 60 + minutes);
  }

  // Minutes or seconds, with or without a colon before them.
  std::optional<int> sixtieths() {
    const bool has_colon = accept(":");
    const std::optional<int> value = number(2, 2);
    if (has_colon && !value) refuse("needs two digits after each colon");
    return value;
  }

  std::optional<int> number(std::size_t fewest_digits, std::size_t most_digits) {
    const std::size_t count = std::min(digits_ahead(), most_digits);
    if (count < fewest_digits) return std::nullopt;
    int value = 0;
    for (std::size_t i = 0; i < count; ++i) value = value * 10 + digit();
    return value;
  }

  int digit() { return lowered_[at_++] - '0'; }

  std::size_t digits_ahead() const {
    const std::string_view text = rest();
    return std::ranges::find_if_not(text, is_digit) - text.begin();
  }

  bool accept(std::string_view word) {
    const bool is_next = rest().starts_with(word);
    if (is_next) at_ += word.size();
    return is_next;
  }

  void skip_spaces() {
    while (accept(" ") || accept("\t") || accept("\u00a0")) {
    }
  }

  std::string_view rest() const { return std::string_view(lowered_).substr(at_); }

  [[noreturn]] void refuse(std::string_view cause) const {
    throw InputError("\"{}\" {}. Write it like 2025-06-21T18:30Z or 2025-06-21 20:30+02:00.",
                     typed_, cause);
  }

  std::string_view typed_;
  std::string lowered_;
  std::size_t at_ = 0;
};

}  // namespace

double parse_utc(std::string_view text) { return UtcReader(text).seconds(); }

}  // namespace skybake
