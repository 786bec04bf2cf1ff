#include "fields/values.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "fields/read.hpp"

namespace skybake {
namespace {

using Paths = std::vector<std::filesystem::path>;

/// An item of a list that may be keyed by itself.
struct Item {
  Json* json;
  FieldKind kind;
  Range range;
  std::size_t offset;
};

std::vector<Item> items_of(Json& list, const Field& field) {
  using enum FieldKind;
  std::vector<Item> items;
  for (std::size_t i = 0; list.is_array() && i < list.items.size(); ++i) {
    Json& item = list.items[i];
    if (field.kind == vector || field.kind == color || field.kind == counts) {
      items.push_back({&item, field.kind == counts ? integer : number, field.range, i});
    } else if (field.kind == colors) {
      items.push_back({&item, color, field.range, 3 * i});
    } else if (field.kind == stops && item.is_array() && item.items.size() == 2) {
      items.push_back({&item.items.front(), number, field::elevation_range_deg, 4 * i});
      items.push_back({&item.items.back(), color, field.range, 4 * i + 1});
    }
  }
  return items;
}

}  // namespace

FieldValues::FieldValues(const Json& object, const FieldTable& table, const TrackRules& rules,
                         Problems& problems, std::vector<std::string> other_keys)
    : place_(object.place) {
  if (!problems.expect(object.is_object(), object, "an object")) return;
  problems.check_keys(object, keys_of(table, std::move(other_keys)));
  for (std::size_t i = 0; i < table.size(); ++i) {
    const Json* json = object.find(table[i].key);
    if (json == nullptr) continue;
    const std::size_t known_problems = problems.count();
    Value value{i, json->place};
    read(*json, table[i], value, rules, problems);
    if (problems.count() != known_problems) continue;
    for (const Part& part : value.parts) {
      key_times_s_.insert(key_times_s_.end(), part.track.times_s.begin(), part.track.times_s.end());
    }
    values_.emplace(table[i].key, std::move(value));
  }
  for (std::size_t i = 0; i < table.size(); ++i) {
    if (table[i].kind != FieldKind::rate) continue;
    rates_.try_emplace(i, track_of(table, table[i].key), track_of(table, table[i].bearing_key),
                       rules.loop_s);
  }
}

void FieldValues::read(const Json& json, const Field& field, Value& value, const TrackRules& rules,
                       Problems& problems) {
  const auto add_part = [&](const Json& object, const Field& keyed, std::size_t offset) {
    std::optional<Track> track = read_track(object, keyed, rules, problems);
    if (!track) return;
    value.parts.push_back({offset, std::move(*track)});
    if (const Json* csv = object.find("csv")) track_files_.push_back(path_in(*csv));
  };
  if (json.is_object()) {
    add_part(json, field, 0);
    if (!value.parts.empty()) value.numbers = value.parts[0].track.values[0];
  } else if (holds_numbers(field.kind)) {
    Json constant = json;
    for (const Item& item : items_of(constant, field)) {
      if (!item.json->is_object()) continue;
      Field keyed = field;
      keyed.kind = item.kind;
      keyed.range = item.range;
      add_part(*item.json, keyed, item.offset);
      // Any valid constant holds the track's place.
      const bool is_color = item.kind == FieldKind::color;
      *item.json = {is_color ? Json::Type::string : Json::Type::number, item.range.min,
                    is_color ? "#000000" : ""};
    }
    value.numbers = read_numbers(constant, field, problems).value_or(Numbers());
  } else if (read_field(json, field, problems) && field.kind == FieldKind::paths) {
    value.paths = *std::get<Paths*>(field.member);
    paths_.insert(paths_.end(), value.paths.begin(), value.paths.end());
  } else {
    value.constant = json;
  }
}

Track FieldValues::track_of(const FieldTable& table, std::string_view key) const {
  if (const auto given = values_.find(key); given != values_.end()) {
    const Value& value = given->second;
    return value.parts.empty() ? Track{{0}, {value.numbers}} : value.parts[0].track;
  }
  const auto field = std::ranges::find(table, key, &Field::key);
  if (field == table.end()) return {{0}, {{0}}};
  const bool is_rate = field->kind == FieldKind::rate;
  return {{0},
          {{is_rate ? std::get<Rate*>(field->member)->value : *std::get<double*>(field->member)}}};
}

void FieldValues::apply(const FieldTable& table, double time_s) const {
  for (const auto& [key, value] : values_) {
    const Field& field = table[value.field_index];
    if (holds_numbers(field.kind)) {
      Numbers numbers = value.numbers;
      for (const Part& part : value.parts) {
        std::ranges::copy(part.track.at(time_s), &numbers[part.offset]);
      }
      store_numbers(numbers, field);
    } else if (field.kind == FieldKind::paths) {
      *std::get<Paths*>(field.member) = value.paths;
    } else {
      Problems none;
      read_field(value.constant, field, none);
    }
  }
  for (const auto& [index, rate] : rates_) *std::get<Rate*>(table[index].member) = rate.at(time_s);
}

Place FieldValues::place_of(std::string_view key) const {
  if (const auto given = values_.find(key); given != values_.end()) return *given->second.place;
  return {place_->source, place_->line, place_, key.empty() ? "" : fmt::format(".{}", key)};
}

bool FieldValues::is_keyed(std::string_view key) const {
  const auto given = values_.find(key);
  return given != values_.end() && !given->second.parts.empty();
}

std::string FieldValues::identity() const {
  std::string text;
  for (const auto& [key, value] : values_) {
    text += fmt::format("{}={};{};{}:{}", key, fmt::join(value.numbers, ","), value.constant.number,
                        value.constant.text.size(), value.constant.text);
    for (const auto& path : value.paths) text += "/" + path.filename().string();
    for (const auto& [offset, track] : value.parts) {
      text += fmt::format(";{} {} {}", offset, int(track.ease), fmt::join(track.times_s, ","));
      for (const Numbers& row : track.values) text += fmt::format(" {}", fmt::join(row, ","));
    }
    text += '\n';
  }
  return text;
}

}  // namespace skybake
