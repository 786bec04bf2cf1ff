// The light that a point of the block scatters.
#include "cloud/scatter.glsl"
#include "layers/cloud_block/field.glsl"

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
  vec4 openness = textureLod(layer.openness, cloud_block_uvw(layer, at), 0.0);
  float incidence = 0.5 * (cloud_block_coarse_gap(layer, at + 1.5 * layer.toward_light) -
                           cloud_block_coarse_gap(layer, at - 0.5 * layer.toward_light));
  depth *= layer.absorption;
  float glow = square(openness.z / (openness.z + 23.0) / (1.0 + 0.037 * depth)) *
               (1.06 + 0.7 * clamp(incidence, -1.0, 1.0)) * (0.98 - 0.1 * cosine);
  glow = sqrt(glow * glow + square(0.11 * openness.w));
  // Creases between billows see less of the sky.
  float exposed = clamp(0.95 + 0.2 * bulge, 0.7, 1.1);
  return vec3(0.75 * cloud_low_orders(octaves, depth) + glow * inversesqrt(1.0 + 1.1 * glow * glow) / PI,
              openness.xy * exposed / PI);
}
