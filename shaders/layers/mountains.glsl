#include "cloud/scatter.glsl"
#include "layers/mountains/terrain.glsl"

// The ground that a ray meets, in the layer's own axes.
struct MountainsGround {
  vec3 at_m;  // From the eye.
  vec2 slope;
  float exposure;
  float lit;
  float detail_m;  // The size of the tile that gives it fine relief.
};

// Relief too fine for the faces: height, slope and exposure, at two scales that share no lattice.
// `growth` gets a pattern for the woods' outlines, and one for their crowns.
vec4 mountains_detail(Mountains layer, MountainsGround ground, float footprint_m, out vec2 growth) {
  vec2 uv = ground.at_m.xz / ground.detail_m;
  float mip = log2(620.0 * footprint_m / ground.detail_m);
  vec4 broad = textureLod(layer.relief, uv, mip);
  const mat2 turn = mat2(0.8, 0.6, -0.6, 0.8);
  vec4 fine = textureLod(layer.relief, 4.3 * (turn * uv), mip + 2.1);
  float crowns = textureLod(layer.crowns, ground.at_m.xz * turn / 512.0, log2(2.0 * footprint_m)).x;
  crowns = mix(0.45, crowns, layer.crown_contrast);
  growth = vec2(broad.x + 0.4 * fine.x + 0.2 * crowns, crowns * (0.55 + fine.x));
  return vec4(fine.x, broad.yz + 0.75 * (fine.yz * turn), broad.w + 0.7 * fine.w);
}

// How bright haze is along a direction, but for a factor: a fit to the default atmosphere.
float mountains_haze_glow(vec3 direction) {
  return 0.035 + cloud_lobes(dot(direction, u_light_direction[0]), vec4(0.76)).x;
}

vec3 mountains_radiance(Mountains layer, Ray ray, MountainsGround ground) {
  float distance_m = length(ground.at_m);
  float height_m = ground.at_m.y + MOUNTAINS_EYE_M;
  vec2 growth;
  vec4 detail = mountains_detail(layer, ground, distance_m * ray.width_rad, growth);
  float steepness = length(ground.slope);
  vec2 slope = ground.slope + detail.yz * (0.003 + 0.04 * min(steepness, 1.0));
  vec3 normal = turned(layer.to_world, normalize(vec3(-slope.x, 1.0, -slope.y)));

  // Meadows and woods on the low ground, bare rock above the trees, and snow in the high hollows.
  float altitude = height_m / layer.summit_m;
  float alpine = height_m / max(layer.summit_m, 3600.0);  // Low hills are wooded to the top.
  float wooded = smooth_ramp(0.72, 0.82, growth.x + 0.6 * steepness - 2.0 * max(alpine - 0.16, 0.0));
  vec3 lowland = mix(layer.meadow * (1.3 - 0.8 * growth.x + 0.5 * detail.w), layer.woods * (0.35 + 1.5 * growth.y), wooded);
  float bare = smooth_ramp(0.48, 0.66, 1.25 * alpine + 0.2 * length(slope) + 0.1 * ground.exposure + 0.1 * detail.w);
  vec3 albedo = mix(lowland, layer.color * (0.7 + 0.7 * detail.x), bare);
  float snow = altitude - 0.24 * length(slope) - 0.1 * ground.exposure - 0.1 * detail.w;
  albedo = mix(albedo, vec3(0.72), smooth_ramp(-0.025, 0.025, snow - layer.snow_line) *
               smooth_ramp(0.06, 0.16, altitude - layer.snow_line));

  vec3 position_m = turned(layer.to_world, ground.at_m);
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
  float pooled = (0.42 + 2.1 * exp2(-max(height_m, 0.0) / (0.13 * layer.summit_m))) * distance_m / (distance_m + 5e3);
  // It ends underfoot, where level rays of every bearing would meet in a star.
  Air air = air_to(level, distance_m * pooled * layer.haze * square(ramp(-0.7, -0.05, ray.direction.y)));
  // The level ray is nearer to a low sun than the true one, and would draw its glow down in a pillar.
  float glow = min(mountains_haze_glow(ray.direction) / mountains_haze_glow(level.direction), 1.0);
  return albedo * irradiance / PI * air.transmittance + air.inscatter * mix(1.0, glow, layer.beam_in_haze);
}

Sample draw_mountains(Mountains layer, Ray ray) {
  Sample land = CLEAR;
  vec3 direction = turned(layer.to_local, ray.direction);
  float level_length = max(length(direction.xz), 1e-6);
  float sight = direction.y / level_length;
  float turns = atan(direction.x, direction.z == 0.0 ? 1e-9 : -direction.z) / TAU;
  float mip = log2(ray.width_rad * layer.columns / TAU);
  float open = 1.0;
  float nearness_per_m = 0.0;
  int range = -1;
  do {
    vec2 crest;
    float cover;
    do {
      crest = textureLod(layer.crests, vec3(turns, 0.5, ++range), mip).xy;
      float half_pixel = 0.8 * ray.width_rad * sqrt(1.0 + square(crest.y)) * (1.0 + square(crest.x));
      cover = smooth_ramp(half_pixel, -half_pixel, sight - crest.x);
    } while (cover == 0.0 && range + 1 < layer.ranges);
    if (cover == 0.0) break;

    vec4 ring = layer.rings[range];
    float foot = mountains_foot(ring);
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
  } while (open > 0.0 && range + 1 < layer.ranges);
  land.transmittance = vec3(open);
  land.distance_m = nearness_per_m > 0.0 ? (1.0 - open) / nearness_per_m : FAR_M;
  return land;
}
