#pragma once

#include <cmath>
#include <glm/glm.hpp>
#include <numbers>

// The world is right-handed: +X east, +Y up, -Z north. Azimuth runs clockwise from north.
namespace skybake {

using glm::dmat3;
using glm::dvec2;
using glm::dvec3;
using glm::dvec4;
using glm::ivec2;
using glm::ivec3;

inline constexpr double pi = std::numbers::pi;
inline constexpr double planet_radius_m = 6360e3;

inline dvec3 direction_at(double azimuth_deg, double elevation_deg) {
  const double azimuth = glm::radians(azimuth_deg);
  const double elevation = glm::radians(elevation_deg);
  return {std::sin(azimuth) * std::cos(elevation), std::sin(elevation),
          -std::cos(azimuth) * std::cos(elevation)};
}

/// From 0 up to 360.
inline double azimuth_deg_of(const dvec3& direction) {
  return std::fmod(glm::degrees(std::atan2(direction.x, -direction.z)) + 360.0, 360.0);
}

inline double elevation_deg_of(const dvec3& direction) {
  return glm::degrees(std::atan2(direction.y, std::hypot(direction.x, direction.z)));
}

/// The distance between two unit vectors that are `angle_rad` apart.
inline double chord_of(double angle_rad) { return 2 * std::sin(angle_rad / 2); }

/// Normalises a non-zero vector of any length, even one whose square would overflow or vanish.
template <class Vector>
Vector unit(const Vector& vector) {
  double largest = 0;
  for (int i = 0; i < Vector::length(); ++i) largest = std::fmax(largest, std::abs(vector[i]));
  return glm::normalize(vector / largest);
}

/// A right-handed turn: anticlockwise, seen from the tip of `axis`.
dmat3 rotation_about(const dvec3& axis, double angle_deg);

/// Turns north to the azimuth `yaw_deg`, raises it by `pitch_deg`, and rolls clockwise about it.
dmat3 rotation_from_angles(double yaw_deg, double pitch_deg, double roll_deg);

/// `xyzw` is a quaternion of any non-zero length.
dmat3 rotation_from_quaternion(const dvec4& xyzw);

}  // namespace skybake
