#include "common/hash.glsl"
#include "space/noise.glsl"

struct Relief {
  vec3 slope;       // The gradient of height.
  float freshness;  // Bright rock that impacts have thrown up.
};

// A bowl with a raised rim, at `offset` from its centre in crater radii.
vec3 crater_slope(vec3 offset) {
  float out_by = max(length(offset), 1e-4);
  float wall = smooth_ramp(0.45, 0.85, out_by) * smooth_ramp(1.02, 0.92, out_by);
  float apron = smooth_ramp(0.95, 1.05, out_by) * square(ramp(1.6, 1.0, out_by));
  return offset / out_by * (wall - 0.5 * apron);
}

// Craters of many sizes on a unit sphere: at most one in each cell of ever finer lattices.
Relief craters(vec3 point, float blur, float cover, uint seed) {
  Relief relief = Relief(vec3(0), 0.0);
  mat3 turn = mat3(1);
  float cells = 4.0;
  for (uint size = 0u; size < 11u && blur * cells < 0.25; ++size) {
    vec3 at = turn * point * cells;
    vec3 chance = random3(ivec3(floor(at)), seed + size);
    float radius = 0.14 + 0.15 * chance.x;
    vec3 offset = (fract(at) - 0.5 - (chance - 0.5).yzx * (1.0 - 3.2 * radius)) / radius;
    float weight = ramp(0.25, 0.1, blur * cells) * ramp(0.0, 0.2, cover - fract(chance.y * 64.0));
    float youth = fract(chance.z * 64.0);
    relief.slope += crater_slope(offset) * turn * weight * (0.3 + 0.7 * youth);
    relief.freshness +=
        weight * square(square(youth * youth)) * smooth_ramp(1.6, 0.5, length(offset));
    turn = OCTAVE_TURN * turn;
    cells *= 1.42;
  }
  return relief;
}
