// Curtains hang straight down, so all that a column of the sky shows stands on one line of the
// ground. Both maps have a column for each azimuth.
#include "common/math.glsl"

// Rows of the ground's map are finest under the viewer, and then grow in proportion to distance.
const float AURORA_NEAR_KM = 45.0;
const float AURORA_GROWTH = 4.3;

float aurora_distance_km(float v) { return AURORA_NEAR_KM * sinh(AURORA_GROWTH * v); }
float aurora_ground_v(float distance_km) {
  return asinh(distance_km / AURORA_NEAR_KM) / AURORA_GROWTH;
}

// Rows of the sky's map crowd toward the horizon, where curtains are far and fine.
float aurora_elevation_rad(float v) { return 0.5 * PI * v * (0.4 + 0.6 * v); }

vec2 aurora_sky_uv(vec3 direction) {
  float rise = atan(max(direction.y, 0.0), length(direction.xz)) / (0.5 * PI);
  return vec2(0.5 + atan(direction.x, 1e-12 - direction.z) / TAU,
              (sqrt(0.16 + 2.4 * rise) - 0.4) / 1.2);
}
