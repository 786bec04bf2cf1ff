#include "layers/mountains/terrain.glsl"

// The ground that a ray meets, in the layer's own axes.
struct MountainsGround {
  vec3 at_m;  // From the eye.
  vec2 slope;
  float exposure;
  float lit;
  float detail_m;  // The size of the tile that gives it fine relief.
};

vec3 mountains_radiance(Mountains layer, Ray ray, MountainsGround ground) {
  float distance_m = length(ground.at_m);
  float height_m = ground.at_m.y + MOUNTAINS_EYE_M;
  float footprint = distance_m * ray.width_rad / ground.detail_m;
  vec4 detail = textureLod(layer.relief, ground.at_m.xz / ground.detail_m, log2(1100.0 * footprint));
  float steepness = length(ground.slope);
  vec2 slope = ground.slope + detail.yz * (0.012 + 0.03 * min(steepness, 1.0));
  vec3 normal = layer.to_world * normalize(vec3(-slope.x, 1.0, -slope.y));

  // Woods on gentle, low ground; bare rock where it is steep or high; snow in the high hollows.
  float altitude = height_m / layer.summit_m;
  float bare = smooth_ramp(0.45, 0.95, 1.3 * altitude + 0.4 * steepness + 0.3 * ground.exposure + 0.3 * (detail.x - 0.5));
  vec3 albedo = layer.color * mix(layer.lowland_tint * (1.45 - detail.x), vec3(0.85 + 0.4 * detail.x), bare);
  float snow = altitude - 0.16 * length(slope) - 0.1 * ground.exposure - 0.08 * detail.w;
  albedo = mix(albedo, vec3(0.8), smooth_ramp(-0.03, 0.03, snow - layer.snow_line));

  vec3 position_m = layer.to_world * ground.at_m;
  position_m.y = height_m + layer.base_m;
  vec3 irradiance = sky_light(position_m, normal) * clamp(0.9 + 0.5 * ground.exposure, 0.5, 1.0);
  for (int light = 0; light < LIGHT_COUNT; ++light) {
    irradiance += direct_light(light, position_m) * (light == 0 ? ground.lit : 1.0) *
                  saturate(dot(normal, u_light_direction[light]));
  }

  // The air is taken level with the horizon, since the backdrop's own ground would cut it short.
  // Haze pools in the valleys, which sets each crest off from the range behind.
  Ray level = ray;
  level.direction = normalize(vec3(ray.direction.x, max(ray.direction.y, 0.02), ray.direction.z));
  float pooled = 0.42 + 0.9 * exp2(-max(height_m, 0.0) / (0.14 * layer.summit_m));
  Air air = air_to(level, distance_m * pooled * layer.haze);
  return albedo * irradiance / PI * air.transmittance + air.inscatter;
}

Sample draw_mountains(Mountains layer, Ray ray) {
  Sample land = CLEAR;
  vec3 direction = layer.to_local * ray.direction;
  {
    float level_length = max(length(direction.xz), 1e-6);
    float sight = direction.y / level_length;
    float turns = atan(direction.x, direction.z == 0.0 ? 1e-9 : -direction.z) / TAU;
    float mip = log2(ray.width_rad * layer.columns / TAU);
    float open = 1.0;
    float nearness_per_m = 0.0;
    for (int range = 0; range < layer.ranges && open > 0.0; ++range) {
      vec4 ring = layer.rings[range];
      float foot = mountains_foot(ring);
      vec2 crest = textureLod(layer.crests, vec3(turns, 0.5, range), mip).xy;
      float half_pixel = 0.8 * ray.width_rad * sqrt(1.0 + square(crest.y)) * (1.0 + square(crest.x));
      float cover = smooth_ramp(half_pixel, -half_pixel, sight - crest.x);
      if (cover == 0.0) continue;

      // Nearer than the first range lies a plain.
      MountainsGround ground = MountainsGround(direction * (MOUNTAINS_EYE_M / max(-direction.y, 1e-3)),
                                               vec2(0), 0.0, 1.0, 0.3 * ring.w);
      if (sight > foot || range > 0) {
        vec3 uv = vec3(turns, ramp(foot, crest.x, sight), range);
        vec4 face = textureLod(layer.faces, uv, mip);
        ground.at_m = direction * (mix(ring.x, ring.y, face.z) / level_length);
        ground.slope = face.xy;
        ground.exposure = face.w;
        ground.lit = mix(1.0, textureLod(layer.shadows, uv, mip - 1.0).r, ramp(0.0, 0.1, uv.y));
      }
      land.radiance += open * cover * mountains_radiance(layer, ray, ground);
      nearness_per_m += open * cover / length(ground.at_m);
      open *= 1.0 - cover;
    }
    land.transmittance = vec3(open);
    land.distance_m = nearness_per_m > 0.0 ? (1.0 - open) / nearness_per_m : FAR_M;
  }
  return land;
}
