#include "support/math.hpp"

#include <glm/gtc/quaternion.hpp>

namespace skybake {

dmat3 rotation_about(const dvec3& axis, double angle_deg) {
  return glm::mat3_cast(glm::angleAxis(glm::radians(std::fmod(angle_deg, 360.0)), unit(axis)));
}

dmat3 rotation_from_angles(double yaw_deg, double pitch_deg, double roll_deg) {
  return rotation_about({0, -1, 0}, yaw_deg) * rotation_about({1, 0, 0}, pitch_deg) *
         rotation_about({0, 0, -1}, roll_deg);
}

dmat3 rotation_from_quaternion(const dvec4& xyzw) {
  const dvec4 parts = unit(xyzw);
  return glm::mat3_cast(glm::dquat(parts.w, parts.x, parts.y, parts.z));
}

}  // namespace skybake
