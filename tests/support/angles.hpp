#pragma once

#include "support/math.hpp"

namespace skybake::test {

inline double degrees_between(const dvec3& a, const dvec3& b) {
  return glm::degrees(std::atan2(glm::length(glm::cross(a, b)), glm::dot(a, b)));
}

}  // namespace skybake::test
