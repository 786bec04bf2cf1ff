#include "cloud/scatter.glsl"
#include "common/paint.glsl"
#include "layers/cloud_volume/sum.glsl"
#ifdef CLOUD_VOLUME_CIRRUS
#include "layers/cloud_volume/cirrus.glsl"
#endif
#ifdef CLOUD_VOLUME_HEAPS
#include "layers/cloud_volume/march.glsl"
#endif

// `light` is as in CloudVolumeSum. Colours change slowly, so they are taken once for a ray.
vec3 cloud_volume_radiance(CloudVolume layer, vec3 light, vec3 position_m, float sine) {
  vec3 beam = layer.beam_gain * u_light_irradiance[0] *
              beam_transmittance(position_m, u_light_direction[0]);
  vec3 above = clear_sky_light(position_m, vec3(0, 1, 0));
  vec3 below = clear_sky_light(position_m, vec3(0, -1, 0));
  // The glow around a setting sun lights the same side as its beam, and softens its red.
  beam += layer.afterglow *
          max(clear_sky_light(position_m, u_light_direction[0]) - 0.5 * (above + below), 0.0);
#if DECK_COUNT > 1
  beam *= shadow_of_other_decks(position_m, layer.heights_m.z);
  above = sky_light_of_other_decks(position_m, vec3(0, 1, 0), layer.heights_m.z);
  below = sky_light_of_other_decks(position_m, vec3(0, -1, 0), layer.heights_m.z);
#endif
#if LIGHT_COUNT > 1
  // Further suns cast no shadows, and count as part of the sky.
  for (int sun = 1; sun < LIGHT_COUNT; ++sun) {
    above += direct_light(sun, position_m) * (0.4 + 0.4 * u_light_direction[sun].y);
  }
#endif
  vec3 fill = (above * light.y + below * layer.passed.y * light.z) / PI;
  // Under a closed deck, sun and sky have mixed to one colour.
  vec3 daylight = beam * max(layer.to_light.z, 0.0) + above + 1e-20;
  daylight /= luminance(daylight);
  float mixed = layer.mixing * smooth_ramp(-0.02, 0.0, sine);
  beam = mix(beam, daylight * luminance(beam), mixed);
  fill = mix(fill, daylight * luminance(fill), mixed);
  // The beam's share under a thick base, and on a sunlit side.
  const vec2 tones = vec2(0.03, 0.15);
  float lit = in_bands((light.x - tones.x) / (tones.y - tones.x), layer.bands, 0.03);
  // A typed colour is never overshot.
  lit = mix(lit, saturate(lit), max(layer.lit_color.w, layer.shadow_color.w));
  fill = layer.bands == 0 ? fill : (above + below * layer.passed.y) * (0.5 / PI);
  return eased_to_white(mix(painted(fill + beam * tones.x, layer.shadow_color),
                            painted(fill + beam * tones.y, layer.lit_color), lit),
                        layer.eases_to_white);
}

// The air among clouds is damp, which adds a grey haze to that of the clear sky.
Air cloud_volume_air(Ray ray, float distance_m) {
  Air air = air_to(ray, distance_m);
  float damp = 1.0 - exp2(log2(air.transmittance.g + 1e-9) * min(distance_m / 45e3, 2.5));
  vec3 hidden =
      air.transmittance - mix(air.transmittance, air.transmittance.bbb, damp) * (1.0 - damp);
  return Air(air.inscatter * (1.0 + hidden / (1.001 - air.transmittance)),
             air.transmittance - hidden);
}

// A pixel that straddles the horizon shows some sky, which a deck overhead must cover. Lifts such a
// ray into that sky, and gives the share of the pixel that its cloud may take.
float cloud_volume_lift(CloudVolume layer, inout Ray ray) {
  float horizon = -sqrt(2.0 * layer.heights_m.x / (PLANET_RADIUS_M + 2.0 * layer.heights_m.x));
  float pixels = (turned(layer.to_local, ray.direction).y - horizon) / ray.width_rad;
  if (layer.camera_m.z > 0.0 || abs(pixels) > 0.6) return 1.0;
  ray.direction += turned(layer.to_world, vec3(0, (0.6 - pixels) * ray.width_rad, 0));
  return ramp(-0.5, 0.0, pixels);
}

Sample draw_cloud_volume(CloudVolume layer, Ray ray) {
  float share = cloud_volume_lift(layer, ray);
  vec3 direction = turned(layer.to_local, ray.direction);
  float cosine = dot(ray.direction, u_light_direction[0]);
  ShellPath path = shell_path(layer.heights_m, direction.y);
#ifdef CLOUD_VOLUME_CIRRUS
  CloudVolumeSum sum = cloud_volume_cirrus(layer, direction, ray.width_rad, path, cosine);
#else
  CloudVolumeSum sum = cloud_volume_march(layer, direction, ray.width_rad, path, cosine);
#endif
  float gathered = max(1.0 - sum.transmittance, 1e-6);
  float opacity = share * min((1.0 - sum.transmittance) / (1.0 - CLOUD_VOLUME_OPAQUE), 1.0);
  float distance_m = clamp(gathered / max(sum.nearness_per_m, 1e-20) - CLOUD_VOLUME_HAZE_M,
                           path.start_m, max(path.start_m, path.end_m));
  vec3 radiance =
      cloud_volume_radiance(layer, sum.light / gathered, ray.direction * distance_m, direction.y);
  return through(cloud_volume_air(ray, distance_m * layer.haze),
                 Sample(radiance * opacity, vec3(1.0 - opacity), distance_m));
}
