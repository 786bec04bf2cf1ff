#include "common/ray.glsl"

// A Gaussian this wide, in pixels, sums to the same within 1% wherever it lies on the grid.
const float POINT_SPREAD_PX = 0.58;

// Unlike acos(), the chord is exact for small angles.
float chord_between(vec3 a, vec3 b) { return length(a - b); }

// How much of a pixel a disc covers. Distances are chords, in which a cap's solid angle is exactly
// pi r^2. The sum over all pixels is that solid angle at any size: a disc that is too small to draw
// becomes a Gaussian spot.
float disc_coverage(float from_centre, float radius, float pixel_width) {
  float variance = square(POINT_SPREAD_PX * pixel_width) + 0.25 * square(radius);
  float spot = square(radius) / (2.0 * variance) * exp(-square(from_centre) / (2.0 * variance));
  // An eased edge of half-width w adds the area of w^2 / 5 to r^2.
  float inner = safe_sqrt(square(radius) - 0.2 * square(pixel_width));
  float edged = smooth_ramp(inner + pixel_width, inner - pixel_width, from_centre);
  float resolved = smooth_ramp(1.1, 1.7, radius / pixel_width);
  return resolved < 1.0 ? mix(spot, edged, resolved) : edged;
}

// Only three texels meet at a cube's corner, and they crowd it: a spot there would sum 8% too high.
// Scaling those three by this cancels the corner's term in the sum's error.
float cube_corner_weight(Ray ray) {
  float squared_width = square(ray.width_rad);
  vec3 from_corner = abs(ray.direction) - 0.57735027;
  bool is_sheared = abs(dot(ray.dx, ray.dy)) > 0.45 * squared_width;
  return is_sheared && dot(from_corner, from_corner) < 0.5 * squared_width ? 0.91 : 1.0;
}
