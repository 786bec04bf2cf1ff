#include "common/paint.glsl"
#include "layers/cloud_block/march.glsl"

// The picture was taken from a little aside. Its distances tell where in it this ray's cloud lies.
CloudBlockSeen cloud_block_recall(CloudBlock layer, vec3 direction) {
  vec3 aside = (layer.eye - layer.picture_eye) * layer.picture_axes;
  direction *= layer.picture_axes;
  float distance = length(layer.eye);
  vec2 uv;
  for (int i = 0; i < 3; ++i) {
    vec3 at = aside + direction * distance;
    uv = (at.xy / max(at.z, 1e-3) - layer.picture_bounds.xy) / layer.picture_bounds.zw;
    if (i < 2) distance = textureLod(layer.picture_distances, uv, 0.0).r - dot(aside, direction);
  }
  return CloudBlockSeen(textureLod(layer.picture, uv, 0.0) * float(direction.z > 0.0), distance);
}

// `shares` is the march's light per unit of opacity.
vec3 cloud_block_radiance(CloudBlock layer, vec3 shares, vec3 position_m) {
  vec3 beam = direct_light(0, position_m);
  // A painted sky is exposed for a white card, and has no tone map to hold the silver linings.
  float toned = 2.0 * shares.x * inversesqrt(1.0 + square(2.0 * PI * shares.x));
  vec3 above = sky_light(position_m, vec3(0, 1, 0));
  above = mix(above, vec3(luminance(above)), 0.25 * layer.eases_to_white);
  vec3 below = sky_light(position_m, vec3(0, -1, 0));
  // Further suns light it as the sky does, with soft shadows only.
  for (int light = 1; light < LIGHT_COUNT; ++light) above += 0.5 * direct_light(light, position_m);
  shares = mix(shares, vec3(1.12 * toned, shares.yz * (1.0 - 0.8 * PI * toned)), layer.toning);
  vec3 radiance = layer.color * (shares.x * beam + shares.y * above + shares.z * below);

  if (layer.lit_color.w + layer.shadow_color.w + float(layer.bands) > 0.0) {
    vec3 fill = layer.color * (0.45 * above + 0.35 * below) / PI;
    float lit = in_bands(ramp(0.15, 0.7, PI * toned), layer.bands, 0.03);
    radiance = mix(painted(fill + layer.color * beam * 0.06 / PI, layer.shadow_color),
                   painted(fill + layer.color * beam * 0.7 / PI, layer.lit_color), lit);
  }
  return eased_to_white(radiance, layer.eases_to_white);
}

Sample draw_cloud_block(CloudBlock layer, Ray ray) {
  vec3 direction = turned(layer.to_local, ray.direction);
  CloudBlockSeen seen = CloudBlockSeen(vec4(0), 0.0);
#ifdef CLOUD_BLOCK_MARCHED
  if (!layer.is_pictured) seen = cloud_block_march(layer, layer.eye, direction, ray.width_rad);
#endif
#ifdef CLOUD_BLOCK_PICTURED
  if (layer.is_pictured) seen = cloud_block_recall(layer, direction);
#endif
  float alpha = seen.light.a;
  if (alpha <= 0.0) return CLEAR;
  float distance_m = seen.distance * layer.cell_size_m;
  vec3 radiance = cloud_block_radiance(layer, seen.light.rgb / alpha, ray.direction * distance_m);
  return through(air_to(ray, distance_m), Sample(radiance * alpha, vec3(1.0 - alpha), distance_m));
}
