// Rays through a shell around the planet. Heights are (r^2 - R^2) / 2R, which is within 8 m of the
// altitude at 10 km, and exactly quadratic along a ray.
#include "common/math.glsl"

// No cloud is drawn this far past the point where a ray enters its shell.
const float SHELL_LONGEST_M = 400e3;

struct ShellPath {
  float climb;
  float start_m;
  float end_m;  // Not beyond start_m if the ray misses.
  vec2 gap_m;   // Where it runs below the floor.
};

// The two distances at which a ray's height is 0. They are equal if it passes above.
vec2 shell_crossings(float height_m, float climb) {
  float root = safe_sqrt(climb * climb - 2.0 * height_m / PLANET_RADIUS_M);
  float far_m = -(climb + (climb < 0.0 ? -root : root)) * PLANET_RADIUS_M;
  float near_m = root > 0.0 ? 2.0 * height_m * PLANET_RADIUS_M / far_m : far_m;
  return vec2(min(near_m, far_m), max(near_m, far_m));
}

// How fast a ray's height grows at its origin, given its elevation's sine.
float shell_climb(float height_m, float sine) {
  return sine * sqrt(1.0 + 2.0 * height_m / PLANET_RADIUS_M);
}

// `heights_m` are those of the camera, the floor and the top. The path ends on the ground.
ShellPath shell_path(vec3 heights_m, float sine) {
  float climb = shell_climb(heights_m.x, sine);
  vec2 ground_m = shell_crossings(heights_m.x, climb);
  vec2 gap_m = shell_crossings(heights_m.x - heights_m.y, climb);
  vec2 top_m = shell_crossings(heights_m.x - heights_m.z, climb);
  float start_m = max(heights_m.x < heights_m.y ? gap_m.y : top_m.x, 0.0);
  float end_m = climb < 0.0 && ground_m.x < ground_m.y ? min(ground_m.x, gap_m.x) : top_m.y;
  return ShellPath(climb, start_m, min(end_m, start_m + SHELL_LONGEST_M), gap_m);
}

// The height is in z.
vec3 shell_point(vec3 origin_m, vec3 heading, float t) {
  return origin_m + t * vec3(heading.xy, heading.z + t * (0.5 / PLANET_RADIUS_M));
}

float shell_skip(ShellPath path, float t) { return t > path.gap_m.x ? max(t, path.gap_m.y) : t; }
