#pragma once

#include <algorithm>
#include <stdexcept>
#include <string>
#include <vector>

#include "preset/preset.hpp"
#include "support/errors.hpp"

namespace skybake::test {

/// The message of the InputError that `load` throws, or "accepted".
std::string refusal_of(const auto& load) {
  try {
    load();
  } catch (const InputError& error) {
    return error.what();
  }
  return "accepted";
}

inline std::string refusal(const std::string& json, const std::vector<std::string>& sets = {}) {
  return refusal_of([&] { parse_preset(json, sets); });
}

template <class Value>
Value field_of(Layer& layer, std::string_view key) {
  const FieldTable table = layer.fields();
  const auto found = std::ranges::find(table, key, &Field::key);
  if (found == table.end()) throw std::out_of_range(std::string(key));
  return *std::get<Value*>(found->member);
}

inline bool is_near(const dvec3& left, const dvec3& right, double tolerance = 1e-9) {
  return glm::distance(left, right) <= tolerance;
}

}  // namespace skybake::test
