// Three-dimensional noise that repeats when `uvw` grows by 1, for baking into volumes.
#include "common/hash.glsl"
#include "common/math.glsl"

vec3 volume_random(vec3 cell, float cells, uint seed) {
  return random3(ivec3(cell - cells * floor((cell + 0.5) / cells)), seed);
}

// Gradient noise of mean 0 and deviation 0.16.
float volume_gradient_noise(vec3 uvw, float cells, uint seed) {
  vec3 cell = floor(uvw * cells);
  vec3 within = uvw * cells - cell;
  vec3 eased = within * within * (3.0 - 2.0 * within);
  float sum = 0.0;
  for (int i = 0; i < 8; ++i) {
    vec3 corner = vec3(i & 1, (i >> 1) & 1, i >> 2);
    vec3 share = mix(1.0 - eased, eased, corner);
    sum += share.x * share.y * share.z *
           dot(volume_random(cell + corner, cells, seed) * 2.0 - 1.0, within - corner);
  }
  return sum;
}

// Round lobes that meet in creases (after Worley, 1996), in cells, of mean about 0 and deviation
// 0.17. Added to a distance field, a few octaves make a cauliflower.
float volume_billows(vec3 uvw, float cells, uint seed) {
  vec3 cell = floor(uvw * cells);
  vec3 within = uvw * cells - cell;
  float nearest = 1.0;
  for (int i = 0; i < 27; ++i) {
    vec3 neighbour = vec3(i % 3, i / 3 % 3, i / 9) - 1.0;
    vec3 offset = neighbour + volume_random(cell + neighbour, cells, seed) - within;
    nearest = min(nearest, dot(offset, offset));
  }
  return 0.3 - nearest;
}
