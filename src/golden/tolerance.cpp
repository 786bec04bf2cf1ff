#include "golden/tolerance.hpp"

#include <algorithm>

#include "fields/plain_text.hpp"
#include "fields/read.hpp"
#include "support/errors.hpp"

namespace skybake {
namespace {

FieldTable fields_of(Tolerance& tolerance) {
  constexpr Range codes{0, 255};
  return {field::number("max", tolerance.max, codes, ""),
          field::number("mean", tolerance.mean, codes, ""),
          field::number("patch", tolerance.patch, codes, ""),
          field::number("noise", tolerance.noise, codes, ""),
          field::number("outlier", tolerance.outlier, codes, ""),
          field::number("outlier_percent", tolerance.outlier_percent, {0, 100}, ""),
          field::number("cluster_px", tolerance.cluster_px, {0, 1e9}, ""),
          field::number("peak", tolerance.peak, codes, ""),
          field::number("seam", tolerance.seam, codes, "")};
}

void read_limits(const Json& limits, Tolerance& tolerance, Problems& problems) {
  // An inherited `max` would switch off the very rule that is being set.
  if (std::ranges::any_of(limits.items, [](const Json& limit) { return limit.key != "seam"; })) {
    tolerance.max.reset();
  }
  read_fields(limits, fields_of(tolerance), problems);
}

}  // namespace

void read_tolerance(const Json& value, Tolerance& tolerance, Problems& problems) {
  if (value.is_string() && value.text == "exact") {
    tolerance.max = 0;
  } else if (value.is_number()) {
    read_field(value, fields_of(tolerance).front(), problems);
  } else if (problems.expect(value.is_object(), value,
                             R"("exact", a number of codes, or limits such as {"mean": 0.5})")) {
    read_limits(value, tolerance, problems);
  }
}

void apply_tolerance_flag(std::string_view text, Tolerance& tolerance) {
  const std::size_t equals = text.find('=');
  const std::string_view rule = equals == std::string_view::npos ? "max" : text.substr(0, equals);
  const std::string_view digits = equals == std::string_view::npos ? text : text.substr(equals + 1);
  const std::optional<double> number = parse_number(digits);
  if (!number) {
    throw InputError("--tolerance {}: give a number of codes, or RULE=NUMBER such as mean=0.5.",
                     text);
  }
  const auto place = std::make_shared<Place>(
      Place{std::make_shared<Source>(Source{fmt::format("--tolerance {}", text)})});
  Json limits{.type = Json::Type::object, .place = place};
  limits.put(rule, {.type = Json::Type::number, .number = *number, .place = place});
  Problems problems;
  read_limits(limits, tolerance, problems);
  problems.throw_if_any();
}

}  // namespace skybake
