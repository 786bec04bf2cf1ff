#pragma once

#include "support/color.hpp"
#include "tests/support/angles.hpp"
#include "tests/support/sky.hpp"

namespace skybake::test {

inline View looking_at(const dvec3& direction, double fov_deg, ivec2 size) {
  return looking(azimuth_deg_of(direction), elevation_deg_of(direction), fov_deg, size);
}

struct SummedLight {
  double total = 0;  ///< Luminance, summed over solid angle.
  Color color{0};
  dvec3 centre{0};  ///< The mean direction of the light, not of unit length.
};

inline SummedLight light_in(const std::string& preset_json, const Shot& shot) {
  SummedLight sum;
  for_each_pixel(render(preset_json, shot), [&](int x, int y, dvec4 pixel) {
    if (dvec3(pixel) == dvec3(0)) return;
    const auto at = [&](double right, double down) {
      return direction_through(shot.view, {x + right, y + down});
    };
    const double solid_angle =
        glm::length(glm::cross(at(1, 1) - at(0, 0), at(1, 0) - at(0, 1))) / 2;
    sum.color += Color(pixel) * solid_angle;
    sum.centre += at(0.5, 0.5) * luminance(Color(pixel)) * solid_angle;
  });
  sum.total = luminance(sum.color);
  return sum;
}

}  // namespace skybake::test
