// The Milky Way's map, in galactic axes: x to its centre, z to its north pole. Columns go by
// longitude, and rows crowd toward the band.
#include "common/math.glsl"

vec2 band_map_at(vec3 direction) {
  return 0.5 + vec2(atan(direction.y, direction.x + 1e-12) / TAU,
                    0.8 * direction.z / (abs(direction.z) + 0.6));
}

vec3 band_direction_at(vec2 uv) {
  vec2 centred = uv - 0.5;
  float z = 0.6 * centred.y / (0.8 - abs(centred.y));
  return vec3(vec2(cos(TAU * centred.x), sin(TAU * centred.x)) * safe_sqrt(1.0 - z * z), z);
}

// A painted sky has no air to dim the stars toward its horizon.
float stars_haze(float sine_of_elevation, float amount) {
  float height = max(sine_of_elevation, 0.0);
  return mix(1.0, 1.15 * height / (height + 0.15), amount);
}
