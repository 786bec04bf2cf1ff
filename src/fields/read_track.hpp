#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "fields/track.hpp"

namespace skybake {

inline constexpr Range key_time_range_s{-1e12, 1e12};

struct TrackRules {
  std::optional<double> loop_s;
  Ease default_ease = Ease::linear;
};

/// In the order of Ease.
const std::vector<std::string>& ease_names();

bool can_be_keyed(const Field& field);

/// Reads `{ "keys": ..., "ease": ... }` for a field. In a loop, keys that do not return to their
/// first value are a problem.
std::optional<Track> read_track(const Json& object, const Field& field, const TrackRules& rules,
                                Problems& problems);

}  // namespace skybake
