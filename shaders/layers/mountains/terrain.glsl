// Each range is a ring of terrain around the viewer, so it closes by itself. A ring is a vec4:
// inner radius, outer radius, height of the peaks, and size of the relief's tile, all in metres.
#include "common/math.glsl"

const float MOUNTAINS_EYE_M = 420.0;

// A range's face is stored from its foot, at 0, to its crest, at 1. Heights are tangents of
// elevation.
float mountains_foot(vec4 ring) { return -MOUNTAINS_EYE_M / ring.x; }

vec2 mountains_bearing(float turns) { return vec2(sin(TAU * turns), -cos(TAU * turns)); }

// The height, its slope to the east and south, and how exposed the ground is.
vec4 mountains_terrain(sampler2D relief, vec4 ring, vec2 at_m) {
  float radius_m = length(at_m);
  float across = ramp(ring.x, ring.y, radius_m);
  float rise = sin(PI * across);
  float envelope = rise * rise;
  float envelope_slope = 2.0 * rise * cos(PI * across) * PI / (ring.y - ring.x);

  vec2 uv = at_m / ring.w + fract(ring.x * vec2(0.0137, 0.0071));
  vec4 ridges = textureLod(relief, uv, 0.0);
  // Massifs and passes: the same relief, much larger and blurred.
  vec4 massif = textureLod(relief, uv * 0.27 + 0.4, 3.0);
  float stature = 0.66 + 0.42 * massif.x;
  float height = (0.22 + 0.78 * ridges.x) * stature;
  vec2 slope = (0.78 * ridges.yz * stature + (0.22 + 0.78 * ridges.x) * 0.42 * 0.27 * massif.yz) / ring.w;
  return vec4(ring.z * envelope * height,
              ring.z * (envelope * slope + envelope_slope * height * at_m / radius_m),
              ridges.w * envelope);
}
