#include "common/paint.glsl"
#include "layers/cloud_volume/march.glsl"

// `light` is from cloud_volume_shade(). Colours change slowly, so they are taken once a ray.
vec3 cloud_volume_radiance(CloudVolume layer, vec3 light, vec3 position_m) {
  vec3 beam = u_light_irradiance[0] * beam_transmittance(position_m, u_light_direction[0]);
#if DECK_COUNT > 1
  beam *= shadow_of_other_decks(position_m, layer.heights_m.z);
  vec3 above = sky_light_of_other_decks(position_m, vec3(0, 1, 0), layer.heights_m.z);
  vec3 below = sky_light_of_other_decks(position_m, vec3(0, -1, 0), layer.heights_m.z);
#else
  vec3 above = clear_sky_light(position_m, vec3(0, 1, 0));
  vec3 below = clear_sky_light(position_m, vec3(0, -1, 0));
#endif
  // Further suns cast no shadows, and count as part of the sky.
  for (int sun = 1; sun < LIGHT_COUNT; ++sun) {
    above += direct_light(sun, position_m) * (0.6 + 0.4 * u_light_direction[sun].y);
  }
  vec3 radiance = beam * light.x + (above * light.y + below * layer.passed.y * light.z) / PI;
  return eased_to_white(radiance, layer.eases_to_white);
}

Sample draw_cloud_volume(CloudVolume layer, Ray ray) {
  vec3 direction = turned(layer.to_local, ray.direction);
  ShellPath path = shell_path(layer.heights_m, direction.y);
  CloudVolumeAngles angles = CloudVolumeAngles(cloud_octaves(dot(ray.direction, u_light_direction[0])), direction.y);
  CloudVolumeSum sum = cloud_volume_march(layer, direction.xz, ray.width_rad, path, angles);
  float gathered = max(1.0 - sum.transmittance, 1e-6);
  float opacity = min((1.0 - sum.transmittance) / (1.0 - CLOUD_VOLUME_OPAQUE), 1.0);
  float distance_m = opacity > 0.0 ? max(gathered / max(sum.nearness_per_m, 1e-20) - CLOUD_VOLUME_HAZE_M, 0.0) : path.start_m;
  vec3 radiance = cloud_volume_radiance(layer, sum.light / gathered, ray.direction * distance_m);
  return through(air_to(ray, distance_m), Sample(radiance * opacity, vec3(1.0 - opacity), distance_m));
}
