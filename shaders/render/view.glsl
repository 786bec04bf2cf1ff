// Gives each pixel its ray. One of the VIEW_ macros names the projection.
#include "common/ray.glsl"

uniform mat3 u_view_axes;
uniform vec2 u_view_half_extent;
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

Ray view_ray(ivec2 pixel) {
  Ray ray = ray_along(vec3(0, 1, 0), 1e-3);
  ray.pixel = pixel;
  ray.view_uv = (vec2(pixel) + 0.5) * u_view_per_pixel;
#ifndef VIEW_TILE
  project((ray.view_uv * 2.0 - 1.0) * u_view_half_extent, ray.direction, ray.dx, ray.dy);
  vec2 pitch = 2.0 * u_view_half_extent * u_view_per_pixel;
  ray.dx *= pitch.x;
  ray.dy *= pitch.y;
#ifdef VIEW_PERSPECTIVE
  // The lengths of dx and dy in closed form, which spares most shaders the vectors.
  vec2 squares = pitch * pitch * (1.0 - ray.direction.xy * ray.direction.xy);
  ray.width_rad = ray.direction.z * sqrt(max(squares.x, squares.y));
#else
  ray.width_rad = sqrt(max(dot(ray.dx, ray.dx), dot(ray.dy, ray.dy)));
#endif
  ray.solid_angle = length(cross(ray.dx, ray.dy));
  ray = rotated(ray, u_view_axes);
#endif
  return ray;
}

bool is_in_view(Ray ray) {
#ifdef VIEW_FISHEYE
  return length((ray.view_uv * 2.0 - 1.0) * u_view_half_extent) <= PI;
#else
  return true;
#endif
}
