#include "cloud/scatter.glsl"
#include "layers/cloud_block/field.glsl"

// What a ray gathers. It has no colour yet, so a cached picture serves whatever the sky does.
struct CloudBlockSeen {
  vec4 light;      // Radiance per irradiance from the key light, the sky and the ground; opacity.
  float distance;  // In cells: of what it sees, or of where it came closest.
};

// A ray has this many samples, far below llvmpipe's cap on loops. They lengthen as they run out.
const float CLOUD_BLOCK_SAMPLES = 500.0;

// The optical depth to the light: two steps through the billows, then the baked volume.
float cloud_block_sunward(CloudBlock layer, vec3 at, float gap, CloudBlockSkin skin, float fine) {
  vec3 near = at + 0.22 * layer.toward_light;
  vec3 far = at + 0.8 * layer.toward_light;
  float near_gap = cloud_block_coarse_gap(layer, near);
  near_gap -= cloud_block_bulge(layer, near, near_gap, skin, 2, vec2(fine, 0));
  float far_gap = cloud_block_coarse_gap(layer, far);
  far_gap -= cloud_block_bulge(layer, far, far_gap, skin, 1, vec2(0));
  return square(textureLod(layer.shade, cloud_block_uvw(layer, far), 0.0).r) +
         skin.extinction * (0.22 * cloud_block_mean_density(gap, near_gap, skin.edge) +
                             0.58 * cloud_block_mean_density(near_gap, far_gap, skin.edge));
}

// A heap leaks light from all sides, so its diffuse glow is dimmer than a deck's, and depends on how
// squarely the light falls. The constants are fitted to a path tracer, like the one in the tests.
vec3 cloud_block_source(CloudBlock layer, vec3 at, float depth, float bulge, vec4 octaves, float cosine) {
  vec3 openness = textureLod(layer.openness, cloud_block_uvw(layer, at), 0.0).xyz;
  float incidence = 0.5 * (cloud_block_coarse_gap(layer, at + 1.5 * layer.toward_light) -
                           cloud_block_coarse_gap(layer, at - 0.5 * layer.toward_light));
  depth *= layer.absorption;
  float glow = square(openness.z / (openness.z + 25.0) / (1.0 + 0.037 * depth)) *
               (1.06 + 0.7 * clamp(incidence, -1.0, 1.0)) * (0.95 - 0.3 * cosine);
  // Creases between billows see less of the sky.
  float exposed = clamp(0.95 + 0.2 * bulge, 0.7, 1.1);
  return vec3(0.75 * cloud_low_orders(octaves, depth) + glow * inversesqrt(1.0 + 1.3 * glow * glow) / PI,
              openness.xy * exposed / PI);
}

CloudBlockSeen cloud_block_march(CloudBlock layer, vec3 eye, vec3 direction, float pixel_rad) {
  vec2 span = cloud_block_span(layer, eye, direction);
  // Measured from the wall, so that short steps still count when the eye is far away.
  vec3 entry = eye + direction * span.x;
  float end = span.y - span.x;
  float cosine = dot(direction, layer.toward_light);
  vec4 octaves = cloud_octaves(cosine);

  vec3 light = vec3(0);
  float open = 1.0;
  float view_depth = 0.0;
  float weighted_along = 0.0;
  vec2 closest = vec2(1e3, 0.0);  // A gap, and where it was.
  float along = 0.0;
  float step = 0.0;
  float gap = CLOUD_BLOCK_REACH;
  float samples = 0.0;
  while (along < end && open > 0.004) {
    // The inner loops let neighbouring rays reach the cloud before any pays for light.
    CloudBlockSkin skin;
    float depth, bulge, fine, lit_along, lit_gap;
    do {
      float next_gap;
      float least_step;
      vec3 at;
      bool is_clear;
      do {
        along += step;
        at = entry + direction * along;
        next_gap = cloud_block_coarse_gap(layer, at);
        closest = next_gap < closest.x ? vec2(next_gap, along) : closest;
        samples += 1.0;
        least_step = (end - along) / max(CLOUD_BLOCK_SAMPLES - samples, 0.5) * float(samples > 0.6 * CLOUD_BLOCK_SAMPLES);
        is_clear = next_gap > CLOUD_BLOCK_REACH + 0.2 && gap > 0.0 && along < end;
        if (is_clear) {
          gap = next_gap - CLOUD_BLOCK_REACH;
          step = max(0.7 * (next_gap - 0.6), least_step);
        }
      } while (is_clear);

      // Billows that a pixel cannot resolve give way to a softer edge.
      float footprint = (span.x + along) * pixel_rad;
      fine = ramp(0.45, 0.12, footprint);
      skin = cloud_block_skin(layer, at);
      bulge = cloud_block_bulge(layer, at, next_gap, skin, 3, vec2(fine, ramp(0.09, 0.025, footprint)));
      next_gap -= bulge;
      float blur = 0.5 * footprint;
      depth = skin.extinction * step * cloud_block_mean_density(gap - blur, next_gap - blur, skin.edge + 3.0 * blur);

      // Light is taken amid the step's cloud, or nearer if that is thick.
      vec2 cloudy = vec2(gap > blur ? (gap - blur) / max(gap - next_gap, 1e-6) : 0.0,
                         next_gap > blur ? (blur - gap) / max(next_gap - gap, 1e-6) : 1.0);
      float share = mix(cloudy.x, cloudy.y, inversesqrt(4.0 + depth * depth));
      lit_along = along - step * (1.0 - share);
      lit_gap = mix(gap, next_gap, share);
      gap = next_gap;
      view_depth += depth;
      float shortest = layer.stride * (min(0.1, 0.02 + 0.01 * (span.x + along)) + 0.3 * footprint);
      step = max(shortest * (1.0 + view_depth * (0.7 + 0.4 * view_depth)), gap > 0.0 ? 0.5 * gap : layer.stride * min(-0.6 * gap, 0.3 / skin.extinction));
      step = max(step, least_step);
    } while (depth <= 0.0 && along < end);

    if (depth > 0.0) {
      vec3 at = entry + direction * lit_along;
      float hidden = open * (1.0 - exp(-depth));
      float sunward = cloud_block_sunward(layer, at, lit_gap, skin, fine);
      light += hidden * cloud_block_source(layer, at, sunward, bulge, octaves, cosine);
      weighted_along += hidden * lit_along;
      open -= hidden;
    }
  }
  // Stretched to reach 1, so that not even the sun shows through where the march gave up.
  float alpha = ramp(1.0, 0.004, open);
  return CloudBlockSeen(vec4(light * alpha / max(1.0 - open, 1e-9), alpha),
                        span.x + (weighted_along + 0.01 * closest.y) / (1.01 - open));
}
