// Every pixel of a night sky runs all of this, so whatever is the same across a star is done
// beforehand, in stars/light.glsl.
#include "common/disc.glsl"
#include "layers/stars/band_map.glsl"

// See StarIndex::cells.
int stars_first_record(Stars layer, vec3 direction) {
  vec3 size = abs(direction);
  vec4 turned = size.y >= size.z ? vec4(direction.zxy, 2) : vec4(direction, 4);
  turned = size.x >= max(size.y, size.z) ? vec4(direction.yzx, 0) : turned;
  vec2 across = turned.xy * (0.49999 / abs(turned.z)) + 0.5;
  across.y += turned.w + float(turned.z < 0.0);
  return texelFetch(layer.cells, ivec2(across * layer.cells_per_side), 0).r;
}

// A bright star's halo and spikes, per unit of its irradiance. Both have a size in the sky, not on
// the screen. They are Gaussians, which a pixel's blur only widens.
float stars_glare(Stars layer, vec4 star, vec3 offset, float blur) {
  float distance_squared = dot(offset, offset);
  vec4 per_variance = 1.0 / (square(star.w) * vec4(0.08, 0.017, 0.0037, 0.0008) + blur);
  float glare = layer.glow * dot(exp(-0.5 * distance_squared * per_variance) * per_variance,
                                 vec4(0.2, 0.22, 0.3, 0.45) / TAU);
#ifdef STARS_SPIKES
  vec3 right = normalize(cross(star.xyz, layer.up) + 1e-6);
  vec2 at = vec2(dot(offset, right), dot(offset, cross(right, star.xyz)));
  at = mat2(0.94, 0.342, -0.342, 0.94) * at;
  float length_squared = square(0.3 * star.w) + blur;
  vec2 along = exp(-0.5 * at * at / length_squared);
  along += 3.0 * along * along * along * along * along * along;
  glare += 0.16 * layer.spikes * dot(along, exp(-0.5 * at.yx * at.yx / blur)) *
           inversesqrt(length_squared * blur) / TAU;
#endif
  return star.w > 0.0
             ? glare * smooth_ramp(1.0, 0.5, distance_squared / (square(star.w) + 12.96 * blur))
             : 0.0;
}

vec3 stars_points(Stars layer, vec3 direction, float width_rad) {
  float blur = layer.variance + square(POINT_SPREAD_PX * min(width_rad, STARS_WIDEST_RAD));
  float per_blur = 1.0 / blur;
  vec3 sum = vec3(0);
  int record = stars_first_record(layer, direction);
  vec4 light;
  do {
    ivec2 texel = ivec2(record & 1023, record >> 10);
    vec4 star = texelFetch(layer.places, texel, 0);
    light = texelFetch(layer.lights, texel, 0);
    vec3 offset = direction - star.xyz;
    // A Gaussian, lowered to end at 3.6 standard deviations and scaled to integrate to 1.
    float share = max(exp2(-0.72135 * per_blur * dot(offset, offset)) - 0.00154, 0.0) * per_blur *
                  (1.0117 / TAU);
#ifdef STARS_GLARE
    share += stars_glare(layer, star, offset, blur);
#endif
    sum += light.rgb * share;
    ++record;
  } while (light.w > 0.0);
  return sum;
}

Sample draw_stars(Stars layer, Ray ray) {
  vec3 direction = layer.to_galactic * ray.direction;
  vec3 radiance = stars_points(layer, direction, ray.width_rad) * cube_corner_weight(ray);
#ifdef STARS_MILKY_WAY
  vec3 band =
      textureLod(layer.band, band_map_at(direction), log2(ray.width_rad * layer.band_per_rad)).rgb;
  radiance += band * layer.band_gain * stars_haze(ray.direction.y, layer.haze);
#endif
  return Sample(radiance * air_to_space(ray).transmittance, vec3(1), FAR_M);
}
