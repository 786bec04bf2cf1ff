#include "layers/aurora/maps.glsl"

Sample draw_aurora(Aurora layer, Ray ray) {
  vec3 direction = layer.to_local * ray.direction;
  vec2 uv = aurora_sky_uv(direction);
  // Columns meet at the zenith, where they must not blur the rows with them.
  vec3 glow = textureLod(layer.sky, uv, log2(ray.width_rad * layer.columns_per_rad)).rgb;
  float above = smooth_ramp(-0.01, 0.1, direction.y);
  return Sample(glow * layer.intensity * above * air_to_space(ray).transmittance, vec3(1), FAR_M);
}
