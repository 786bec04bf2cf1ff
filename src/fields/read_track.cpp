#include "fields/read_track.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <numeric>

#include "fields/csv_track.hpp"
#include "fields/read.hpp"

namespace skybake {
namespace {

constexpr double min_key_gap_s = 1e-9;

double dot(const Numbers& left, const Numbers& right) {
  return std::inner_product(left.begin(), left.end(), right.begin(), 0.0);
}

void negate(Numbers& row) {
  for (double& number : row) number = -number;
}

void add_key(const Json& key, const Field& field, Track& track, Problems& problems) {
  if (!problems.expect(key.is_array() && key.items.size() == 2, key, "[seconds, value]")) return;
  double time_s = 0;
  const bool has_time =
      read_field(key.items[0], field::number("", time_s, key_time_range_s, ""), problems);
  std::optional<Numbers> value = read_numbers(key.items[1], field, problems);
  if (!has_time || !value) return;
  if (!track.values.empty()) {
    const Numbers& previous = track.values.back();
    if (time_s - track.times_s.back() < min_key_gap_s) {
      problems.add(
          key, fmt::format(
                   "{} s does not come after {} s. Put keys in order of time, one for each time.",
                   time_s, track.times_s.back()));
      return;
    }
    if (value->size() != previous.size()) {
      problems.add(
          key,
          "this list is not as long as the first key's. Give each key the same number of items.");
      return;
    }
    // A quaternion and its negative are one rotation, and the nearer of them is the short arc.
    if (field.kind == FieldKind::quaternion && dot(previous, *value) < 0) negate(*value);
    if (track.is_on_sphere && track.ease != Ease::step && dot(previous, *value) < -1 + 1e-12) {
      problems.add(key,
                   "this is opposite to the key before, so the way between them is open. Add a key "
                   "on the way.");
    }
  }
  track.times_s.push_back(time_s);
  track.values.push_back(std::move(*value));
}

/// The value nearest to `end` that shows what `start` shows.
Numbers nearest_return(Numbers start, const Numbers& end, const Field& field) {
  if (field.kind == FieldKind::quaternion && dot(start, end) < 0) negate(start);
  const bool wraps = field.key.ends_with("_deg") && field.range.max - field.range.min >= 360;
  for (std::size_t i = 0; wraps && i < start.size(); ++i) {
    const double turned = start[i] + 360 * std::round((end[i] - start[i]) / 360);
    if (turned >= field.range.min && turned <= field.range.max) start[i] = turned;
  }
  return start;
}

std::string show(const Numbers& row) {
  const std::string numbers = fmt::format("{:.9g}", fmt::join(row, ", "));
  return row.size() == 1 ? numbers : "[" + numbers + "]";
}

void check_loop(const Track& track, double loop_s, const Json& object, const Field& field,
                Problems& problems) {
  const Numbers start = track.at(0);
  const Numbers end = track.at(loop_s);
  const Numbers wanted = nearest_return(start, end, field);
  for (std::size_t i = 0; i < end.size(); ++i) {
    if (std::abs(end[i] - wanted[i]) <= 1e-7 * std::fmax(1, std::abs(wanted[i]))) continue;
    const bool is_list = field.kind == FieldKind::stops || field.kind == FieldKind::colors;
    problems.add(
        object,
        is_list ? fmt::format("these keys do not loop. Give the list of 0 s again at {} s.", loop_s)
                : fmt::format("these keys do not loop: they give {} at 0 s, but {} at loop_s. Use "
                              "the key [{}, {}].",
                              show(start), show(end), loop_s, show(wanted)));
    return;
  }
}

}  // namespace

const std::vector<std::string>& ease_names() {
  static const std::vector<std::string> names{"linear", "smooth", "step", "spline"};
  return names;
}

bool can_be_keyed(const Field& field) {
  return holds_numbers(field.kind) && !field.is_fixed && field.kind != FieldKind::integer &&
         field.kind != FieldKind::counts;
}

std::optional<Track> read_track(const Json& object, const Field& field, const TrackRules& rules,
                                Problems& problems) {
  if (!can_be_keyed(field)) {
    problems.add(object, field.key == "enabled"
                             ? "cannot be animated. Key opacity instead."
                             : "cannot be animated. Give one value, with no keys.");
    return std::nullopt;
  }
  const std::size_t known_problems = problems.count();
  int ease = int(rules.default_ease);
  const Json* keys = object.find("keys");
  std::vector<std::string> other_keys{"keys"};
  if (keys == nullptr) {
    other_keys.insert(other_keys.end(), csv_track_keys().begin(), csv_track_keys().end());
  }
  read_fields(object, {field::choice("ease", ease, ease_names(), "")}, problems, other_keys);
  Track track{
      .ease = Ease(ease),
      .is_on_sphere = field.kind == FieldKind::direction || field.kind == FieldKind::quaternion};
  const auto add = [&](const Json& key) { add_key(key, field, track, problems); };
  if (keys != nullptr) {
    if (problems.expect(keys->is_array() && !keys->items.empty(), *keys,
                        "[[seconds, value], ...]")) {
      std::ranges::for_each(keys->items, add);
    }
  } else if (object.find("csv") != nullptr) {
    read_csv_keys(object, field, problems, add);
  } else {
    problems.add(object, R"(an object here is a track. Give it "keys": [[seconds, value], ...].)");
  }
  if (problems.count() != known_problems) return std::nullopt;
  if (rules.loop_s) {
    track.is_periodic = track.times_s.front() == 0 && track.times_s.back() == *rules.loop_s;
    check_loop(track, *rules.loop_s, object, field, problems);
  }
  return track;
}

}  // namespace skybake
