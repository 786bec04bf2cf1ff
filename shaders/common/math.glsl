const float PI = 3.14159265358979;
const float TAU = 2.0 * PI;
const float PLANET_RADIUS_M = 6360e3;
// The distance of whatever has no place: the sun, the stars, the sky itself.
const float FAR_M = 1e9;

float saturate(float x) { return clamp(x, 0.0, 1.0); }
vec3 saturate(vec3 x) { return clamp(x, 0.0, 1.0); }
float square(float x) { return x * x; }
float safe_sqrt(float x) { return sqrt(max(x, 0.0)); }
float mean(vec3 v) { return (v.x + v.y + v.z) * (1.0 / 3.0); }
float largest(vec3 v) { return max(v.x, max(v.y, v.z)); }
float smallest(vec3 v) { return min(v.x, min(v.y, v.z)); }
float luminance(vec3 color) { return dot(color, vec3(0.2126, 0.7152, 0.0722)); }

// Straight between powers of 2, and within 0.05: enough to choose a mip level.
float rough_log2(float x) { return float(floatBitsToInt(x) - 0x3f7a8000) * (1.0 / 8388608.0); }

// 0 at `from`, 1 at `to`, and linear between; either may be the larger.
float ramp(float from, float to, float x) { return saturate((x - from) * (1.0 / (to - from))); }

// As ramp(), eased. GLSL leaves smoothstep() undefined when its edges run downward.
float smooth_ramp(float from, float to, float x) {
  float t = ramp(from, to, x);
  return t * t * (3.0 - 2.0 * t);
}
