#include "layers/cloud_block/light.glsl"

// What a ray gathers. It has no colour yet, so a cached picture serves whatever the sky does.
struct CloudBlockSeen {
  vec4 light;      // Radiance per irradiance from the key light, the sky and the ground; opacity.
  float distance;  // In cells: of what it sees, or of where it came closest.
};

// A ray has this many samples, far below llvmpipe's cap on loops. They lengthen as they run out.
const float CLOUD_BLOCK_SAMPLES = 500.0;

// A ray on its way. Lengths count from the wall, so that short steps tell when the eye is far off.
struct CloudBlockWalk {
  vec3 entry;
  vec3 direction;
  float entry_distance;
  float pixel_rad;
  float end;
  float along;
  float step;    // The next one.
  float gap;
  float depth;   // Optical, so far.
  float samples;
  vec2 closest;  // The least gap so far, and how far along that was.
  CloudBlockSkin skin;
  float fine;
};

float cloud_block_least_step(CloudBlockWalk walk) {
  float left = CLOUD_BLOCK_SAMPLES - walk.samples;
  return left < 0.4 * CLOUD_BLOCK_SAMPLES ? (walk.end - walk.along) / max(left, 0.5) + 0.01 : 0.0;
}

// Takes one step, and more while no billow can reach the ray. Returns the coarse gap.
float cloud_block_skip(CloudBlock layer, inout CloudBlockWalk walk) {
  for (;;) {
    walk.along += walk.step;
    walk.samples += 1.0;
    float gap = cloud_block_coarse_gap(layer, walk.entry + walk.direction * walk.along);
    if (gap < walk.closest.x) walk.closest = vec2(gap, walk.along);
    if (gap < CLOUD_BLOCK_REACH + 0.2 || walk.gap <= 0.0 || walk.along >= walk.end) return gap;
    walk.gap = gap - CLOUD_BLOCK_REACH;
    walk.step = max(0.7 * (gap - 0.6), cloud_block_least_step(walk));
  }
}

// Moves on by one fine sample. Returns the share of the ray that the step hides, in w, and that share
// times where its light comes from: how far along, the gap and the bulge.
vec4 cloud_block_advance(CloudBlock layer, inout CloudBlockWalk walk) {
  float coarse_gap = cloud_block_skip(layer, walk);
  vec3 at = walk.entry + walk.direction * walk.along;
  float distance = walk.entry_distance + walk.along;
  // Billows that a pixel cannot resolve give way to a softer edge.
  float footprint = distance * walk.pixel_rad;
  walk.fine = ramp(0.45, 0.12, footprint);
  walk.skin = cloud_block_skin(layer, at);
  float bulge = cloud_block_bulge(layer, at, coarse_gap, walk.skin, 3, vec2(walk.fine, ramp(0.09, 0.025, footprint)));
  float gap = coarse_gap - bulge;
  vec2 ends = vec2(walk.gap, gap) - 0.5 * footprint;
  float depth = walk.skin.extinction * walk.step *
                cloud_block_mean_density(ends.x, ends.y, walk.skin.edge + 1.5 * footprint);

  // Light comes from amid the step's cloud, or from nearer if that is thick.
  vec2 cloudy = clamp(vec2(ends.x, -ends.x) / max(vec2(ends.x - ends.y, ends.y - ends.x), 1e-6), 0.0, 1.0);
  float share = mix(cloudy.x, ends.y > 0.0 ? cloudy.y : 1.0, inversesqrt(4.0 + depth * depth));
  vec4 hidden = exp(-walk.depth) * (1.0 - exp(-depth)) *
                vec4(walk.along - walk.step * (1.0 - share), mix(walk.gap, gap, share), bulge, 1.0);

  walk.gap = gap;
  walk.depth += depth;
  float shortest = (min(0.1, 0.02 + 0.01 * distance) + 0.3 * footprint) *
                   (1.0 + 0.6 * walk.skin.fray + walk.depth * (0.7 + 0.4 * walk.depth));
  walk.step = layer.stride * max(shortest, min(-0.6 * gap, 0.3 / walk.skin.extinction));
  walk.step = max(max(walk.step, 0.5 * gap), cloud_block_least_step(walk));
  return hidden;
}

CloudBlockSeen cloud_block_march(CloudBlock layer, vec3 eye, vec3 direction, float pixel_rad) {
  const float opaque_depth = 5.5;
  vec2 span = cloud_block_span(layer, eye, direction);
  CloudBlockWalk walk = CloudBlockWalk(eye + direction * span.x, direction, span.x, pixel_rad, span.y - span.x,
                                       0.0, 0.0, CLOUD_BLOCK_REACH, 0.0, 0.0, vec2(1e3, 0.0),
                                       CloudBlockSkin(0.0, 0.0, 1.0, 0.0), 0.0);
  float cosine = dot(direction, layer.toward_light);
  vec4 octaves = cloud_octaves(cosine);
  vec4 light = vec4(0);
  float weighted_along = 0.0;
  if (walk.end <= 0.0) return CloudBlockSeen(vec4(0), span.x);
  do {
    // Light is dear, so it is found once for several steps through one stretch of cloud.
    vec4 hidden = vec4(0);
    do {
      hidden += cloud_block_advance(layer, walk);
    } while (hidden.w < (walk.gap > 0.3 ? 1e-6 : 0.1 * layer.stride) && walk.along < walk.end &&
             walk.depth < opaque_depth);

    if (hidden.w > 0.0) {
      vec3 lit = hidden.xyz / hidden.w;
      vec3 at = walk.entry + direction * lit.x;
      float sunward = cloud_block_sunward(layer, at, lit.y, walk.skin, walk.fine);
      light += hidden.w * vec4(cloud_block_source(layer, at, sunward, lit.z, octaves, cosine), 1.0);
      weighted_along += hidden.x;
    }
  } while (walk.along < walk.end && walk.depth < opaque_depth);
  // Stretched to reach 1, so that not even the sun shows through where the march gave up.
  float alpha = saturate(light.a / (0.9999 - exp(-opaque_depth)));
  return CloudBlockSeen(vec4(light.rgb * alpha / max(light.a, 1e-9), alpha),
                        span.x + (weighted_along + 0.01 * walk.closest.y) / (light.a + 0.01));
}
