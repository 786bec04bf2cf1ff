#include "common/disc.glsl"

#ifdef SUN_IS_PHYSICAL
const bool SUN_PHYSICAL = true;
#else
const bool SUN_PHYSICAL = false;
#endif

// The linear law, with coefficients for red, green and blue, scaled to keep the disc's mean at 1.
vec3 sun_limb_darkening(float from_centre, float radius, float pixel_width) {
  const vec3 strength = vec3(0.55, 0.63, 0.75);
  float facing = safe_sqrt(1.0 - square(from_centre / radius));
  vec3 darkened = (1.0 - strength * (1.0 - facing)) / (1.0 - strength / 3.0);
  return mix(vec3(1), darkened, smooth_ramp(4.0, 12.0, radius / pixel_width));
}

// A tight bloom at the rim and a wide skirt. Both go by angle alone, so they have no seams.
float sun_glare(float from_centre, float radius, float pixel_width) {
  float beyond = max(from_centre - radius, 0.0);
  float bloom_width = 0.007 + 0.35 * radius;
  float blurred = square(bloom_width) + 0.3 * square(pixel_width);
  float bloom = square(bloom_width) / (blurred + square(beyond));
  float skirt = SUN_PHYSICAL ? 0.0 : 0.2 / square(1.0 + 4.5 * beyond);
  return (bloom * sqrt(bloom) * (SUN_PHYSICAL ? 4.0 : 0.9) + 0.12 * bloom + skirt) *
         square(1.0 - 0.25 * square(from_centre));
}

// With no air to spread it, all the glare is the lens's: a fierce bloom, and fine rays.
float sun_glare_in_space(Sun layer, Ray ray, float from_centre) {
  float beyond = max(from_centre - layer.radius, 0.0);
  float bloom_width = 0.007 + 0.6 * layer.radius;
  float bloom =
      square(bloom_width) / (square(bloom_width) + 0.3 * square(ray.width_rad) + square(beyond));
  vec3 side = normalize(cross(layer.direction, vec3(0.31, 0.93, 0.197)) + 1e-6);
  float angle =
      atan(dot(ray.direction, side), dot(ray.direction, cross(side, layer.direction)) + 1e-12);
  const vec4 counts = vec4(6, 14, 26, 46);
  vec4 resolved = clamp(2.0 - counts * ray.width_rad / (from_centre + 1e-6), 0.0, 1.0);
  float rays =
      exp(dot(cos(counts * angle + vec4(0, 1, 4, 2)) * resolved, vec4(0.5, 0.25, 0.2, 0.15)));
  return (2.5 * bloom * sqrt(bloom) + 0.45 * bloom * rays) *
         square(square(1.0 - 0.5 * from_centre));
}

Sample draw_sun(Sun layer, Ray ray) {
  float from_centre = chord_between(ray.direction, layer.direction);
#ifdef SUN_IS_IN_SPACE
  float glare = sun_glare_in_space(layer, ray, from_centre);
#else
  float glare = sun_glare(from_centre, layer.radius, ray.width_rad);
#endif
  // Glare spills a little way over the ground, and no farther.
  Sample sun = Sample(
      layer.glare * glare * mix(1.0, smooth_ramp(-0.12, 0.03, ray.direction.y), layer.ground),
      vec3(1), FAR_M);
  float covered = disc_coverage(from_centre, layer.radius, ray.width_rad);
#ifdef SUN_IS_PHYSICAL
  // The disc gives the same light at any size. One of a pixel or two takes the air's mean effect,
  // and a wide one takes the air in front of the true sun.
  vec3 kept =
      air_toward(mix(layer.direction, ray.direction, layer.to_true_size)) * air_place(ray).sky;
  sun.radiance +=
      covered * cube_corner_weight(ray) *
      sun_limb_darkening(from_centre, layer.radius, ray.width_rad) *
      mix(layer.mean_radiance, layer.radiance * kept, ramp(2.0, 4.0, layer.radius / ray.width_rad));
#else
  sun.transmittance = 1.0 - air_to_space(ray).transmittance * covered;
  sun.radiance = mix(layer.radiance, sun.radiance, sun.transmittance);
#endif
  return sun;
}
