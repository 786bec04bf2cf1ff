#pragma once

#include <string>
#include <vector>

#include "fields/field.hpp"
#include "fields/json.hpp"

namespace skybake {

/// Checks a constant against the field's kind and range and stores it in the member. If it is
/// wrong, that goes to `problems`, the member stays as it was, and the result is false.
bool read_field(const Json& value, const Field& field, Problems& problems);

/// Reads each member of `object` into its field. Keys that are in neither `table` nor `other_keys`
/// are problems.
void read_fields(const Json& object, const FieldTable& table, Problems& problems,
                 std::vector<std::string> other_keys = {});

/// The keys of `table`, then `other_keys`.
std::vector<std::string> keys_of(const FieldTable& table, std::vector<std::string> other_keys = {});

/// A path as the file that holds `value` means it, whether or not it exists.
std::filesystem::path path_in(const Json& value);

}  // namespace skybake
