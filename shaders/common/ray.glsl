#include "common/math.glsl"

// What a pixel sees. `dx` and `dy` are the changes of direction to its neighbours.
struct Ray {
  vec3 direction;
  vec3 dx;
  vec3 dy;
  float width_rad;    // The longer of dx and dy.
  float solid_angle;
  vec2 view_uv;       // 0 to 1 across the view, from its top left.
  ivec2 pixel;        // In the view, whatever the tile: for dither and jitter.
  float end_m;        // How far away the layers behind are, for a layer that needs_depth.
};

Ray rotated(Ray ray, mat3 rotation) {
  ray.direction = rotation * ray.direction;
  ray.dx = rotation * ray.dx;
  ray.dy = rotation * ray.dy;
  return ray;
}

// Applies a layer's `to_local` or `to_world`. That is free in a shader whose layers are not turned.
vec3 turned(mat3 rotation, vec3 vector) {
#ifdef TURNS_LAYERS
  return rotation * vector;
#else
  return vector;
#endif
}

// The ray of a pass that has no view.
Ray ray_along(vec3 direction, float width_rad) {
  vec3 side = normalize(cross(direction, abs(direction.y) < 0.9 ? vec3(0, 1, 0) : vec3(1, 0, 0)));
  return Ray(direction, side * width_rad, cross(direction, side) * width_rad, width_rad,
             square(width_rad), vec2(0.5), ivec2(0), FAR_M);
}

// What a layer does to a ray: it adds `radiance` to `transmittance` times what is behind.
struct Sample {
  vec3 radiance;
  vec3 transmittance;
  float distance_m;
};

const Sample CLEAR = Sample(vec3(0), vec3(1), FAR_M);
