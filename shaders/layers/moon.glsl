#include "common/disc.glsl"

// A tight bloom and a wide, bluer aureole, `beyond` the limb.
vec3 moon_halo(float beyond, float radius) {
  float bloom = 0.05 / square(1.0 + beyond / (0.012 + 0.5 * radius));
  float aureole = 0.03 / square(1.0 + 7.0 * beyond);
  return (bloom + aureole * vec3(0.55, 0.75, 1.1)) * square(square(1.0 - 0.5 * beyond));
}

Sample draw_moon(Moon layer, Ray ray) {
  vec3 direction = layer.to_local * ray.direction;
  float from_centre = chord_between(direction, vec3(0, 0, -1));
  float covered = disc_coverage(from_centre, layer.radius, ray.width_rad);
  float level = log2(ray.width_rad * layer.texels_per_rad);
  vec3 face = textureLod(layer.face, 0.5 + direction.xy * layer.uv_per_rad, level).rgb;
  vec3 halo = layer.halo * moon_halo(max(from_centre - layer.radius, 0.0), layer.radius);
  return through(air_to_space(ray),
                 Sample(halo + layer.radiance * face * covered, vec3(1.0 - covered), FAR_M));
}
