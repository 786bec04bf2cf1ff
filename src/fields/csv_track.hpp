#pragma once

#include <functional>
#include <string>
#include <vector>

#include "fields/csv.hpp"

namespace skybake {

/// The keys of a track that comes from a file, beside `ease`.
const std::vector<std::string>& csv_track_keys();
const std::vector<std::string>& time_unit_names();

/// Those that the file has of the columns that would give `field` its values.
std::vector<std::size_t> columns_for(const Csv& csv, const Field& field);

/// Hands over each row of the track `{ "csv": ... }` as a key, [seconds, value], in order of time.
void read_csv_keys(const Json& track, const Field& field, Problems& problems,
                   const std::function<void(const Json&)>& add_key);

}  // namespace skybake
