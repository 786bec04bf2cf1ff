#pragma once

#include <filesystem>
#include <functional>
#include <map>
#include <string>
#include <vector>

#include "fields/integral.hpp"
#include "fields/read_track.hpp"

namespace skybake {

/// What one JSON object says about the fields of a table, at all times.
class FieldValues {
 public:
  FieldValues() = default;
  /// Reads `object` as read_fields() does, but takes keyframes too. `table` must hold its defaults.
  FieldValues(const Json& object, const FieldTable& table, const TrackRules& rules,
              Problems& problems, std::vector<std::string> other_keys = {});

  /// `table` is that of another struct of the same type, with its defaults.
  void apply(const FieldTable& table, double time_s) const;

  /// Where `key` was written, or else where it would stand.
  Place place_of(std::string_view key) const;
  bool has(std::string_view key) const { return values_.contains(key); }
  bool is_keyed(std::string_view key) const;
  const Numbers& key_times_s() const { return key_times_s_; }
  /// What fields of paths name.
  const std::vector<std::filesystem::path>& paths() const { return paths_; }
  /// The files that tracks came from.
  const std::vector<std::filesystem::path>& track_files() const { return track_files_; }
  /// Differs wherever the values do. Of paths it holds only the last name.
  std::string identity() const;

 private:
  struct Part {
    std::size_t offset;  ///< Among the field's numbers.
    Track track;
  };
  struct Value {
    std::size_t field_index;
    std::shared_ptr<const Place> place;
    Json constant;  ///< A flag, choice or text.
    std::vector<std::filesystem::path> paths;
    Numbers numbers;
    std::vector<Part> parts;  ///< Keyed stretches of `numbers`.
  };

  void read(const Json& json, const Field& field, Value& value, const TrackRules& rules,
            Problems& problems);
  Track track_of(const FieldTable& table, std::string_view key) const;

  std::shared_ptr<const Place> place_;
  std::map<std::string, Value, std::less<>> values_;
  std::map<std::size_t, RateIntegral> rates_;
  Numbers key_times_s_;
  std::vector<std::filesystem::path> paths_;
  std::vector<std::filesystem::path> track_files_;
};

}  // namespace skybake
