#pragma once

#include <optional>
#include <span>
#include <vector>

#include "fields/field.hpp"
#include "fields/json.hpp"

// Whatever can be keyed is a row of numbers, so that one kind of track serves all fields.
namespace skybake {

using Numbers = std::vector<double>;

inline constexpr std::size_t max_list_items = 1024;

bool holds_numbers(FieldKind kind);

/// Checks a constant against the field's kind and range. Colours come back linear, directions and
/// quaternions at unit length, and a stop as its elevation and colour.
std::optional<Numbers> read_numbers(const Json& value, const Field& field, Problems& problems);

void store_numbers(std::span<const double> numbers, const Field& field);

}  // namespace skybake
