// Gives each pixel its ray. One of the VIEW_ macros names the projection.
#include "common/ray.glsl"

uniform mat3 u_view_axes;
uniform vec2 u_view_middle;     // In pixels.
uniform vec2 u_view_pitch;      // Between pixels: a tangent in perspective, otherwise radians.
uniform vec2 u_view_per_pixel;  // 1 / the view's size.

// Directions are in the picture's axes: right, down, centre.
#if defined(VIEW_PERSPECTIVE)
void project(vec2 at, out vec3 direction, out vec3 per_x, out vec3 per_y) {
  float scale = inversesqrt(1.0 + dot(at, at));
  direction = vec3(at, 1.0) * scale;
  per_x = (vec3(1, 0, 0) - direction * direction.x) * scale;
  per_y = (vec3(0, 1, 0) - direction * direction.y) * scale;
}
#elif defined(VIEW_FISHEYE)
void project(vec2 at, out vec3 direction, out vec3 per_x, out vec3 per_y) {
  float angle = length(at);
  vec2 outward = angle > 0.0 ? at / angle : vec2(1, 0);
  float sine = angle < 0.01 ? angle : sin(angle);
  direction = vec3(outward * sine, cos(angle));
  vec3 radial = vec3(outward * direction.z, -sine);
  vec3 around = vec3(-outward.y, outward.x, 0.0) * (angle < 0.01 ? 1.0 : sine / angle);
  per_x = radial * outward.x - around * outward.y;
  per_y = radial * outward.y + around * outward.x;
}
#elif defined(VIEW_EQUIRECT)
void project(vec2 at, out vec3 direction, out vec3 per_x, out vec3 per_y) {
  vec2 sine = sin(at);
  vec2 cosine = cos(at);
  direction = vec3(sine.x * cosine.y, sine.y, cosine.x * cosine.y);
  per_x = vec3(cosine.x, 0.0, -sine.x) * cosine.y;
  per_y = vec3(-sine.x * sine.y, cosine.y, -cosine.x * sine.y);
}
#endif

vec2 view_place(ivec2 pixel) { return (vec2(pixel) - u_view_middle) * u_view_pitch; }

Ray view_ray(ivec2 pixel) {
  Ray ray = ray_along(vec3(0, 1, 0), 1e-3);
  ray.pixel = pixel;
  ray.view_uv = (vec2(pixel) + 0.5) * u_view_per_pixel;
#ifndef VIEW_TILE
  vec2 at = view_place(pixel);
  project(at, ray.direction, ray.dx, ray.dy);
  ray.dx *= u_view_pitch.x;
  ray.dy *= u_view_pitch.y;
  ray.width_rad = sqrt(max(dot(ray.dx, ray.dx), dot(ray.dy, ray.dy)));
  ray.solid_angle = length(cross(ray.dx, ray.dy));
  float scale = ray.direction.z;
  ray = rotated(ray, u_view_axes);
#ifdef VIEW_PERSPECTIVE
  // The same in forms that need neither dx nor dy, and wait less for the scale.
  vec2 squares = u_view_pitch * u_view_pitch * (1.0 + at.yx * at.yx);
  ray.width_rad = sqrt(max(squares.x, squares.y)) / (1.0 + dot(at, at));
  ray.direction = u_view_axes * vec3(at, 1.0) * scale;
#endif
#endif
  return ray;
}

bool is_in_view(Ray ray) {
#ifdef VIEW_FISHEYE
  return length(view_place(ray.pixel)) <= PI;
#else
  return true;
#endif
}
