// Two-dimensional noise that repeats when `uv` grows by 1, for baking into textures.
#include "common/hash.glsl"
#include "common/math.glsl"

vec3 tile_random(vec2 cell, float cells, uint seed) {
  return random3(ivec2(cell - cells * floor((cell + 0.5) / cells)), seed);
}

// Gradient noise, within about -0.7 to 0.7.
float tile_gradient_noise(vec2 uv, float cells, uint seed) {
  vec2 cell = floor(uv * cells);
  vec2 within = uv * cells - cell;
  vec2 eased = within * within * within * (within * (within * 6.0 - 15.0) + 10.0);
  vec4 corners;
  for (int i = 0; i < 4; ++i) {
    vec2 corner = vec2(i & 1, i >> 1);
    corners[i] = dot(tile_random(cell + corner, cells, seed).xy * 2.0 - 1.0, within - corner);
  }
  return mix(mix(corners.x, corners.y, eased.x), mix(corners.z, corners.w, eased.x), eased.y);
}

// For one of the nine cells round about: the squared distance to its heap, and a random number.
vec2 tile_heap_nearby(vec2 uv, float cells, uint seed, int index) {
  vec2 cell = floor(uv * cells);
  vec2 neighbour = vec2(index % 3 - 1, index / 3 - 1);
  vec3 heap = tile_random(cell + neighbour, cells, seed);
  vec2 offset = neighbour + heap.xy - (uv * cells - cell);
  return vec2(dot(offset, offset), heap.z);
}

// Round heaps of differing heights that meet in creases (after Worley, 1996), up to about 1.
float tile_heaps(vec2 uv, float cells, uint seed) {
  float highest = -1.0;
  for (int i = 0; i < 9; ++i) {
    vec2 heap = tile_heap_nearby(uv, cells, seed, i);
    highest = max(highest, 0.7 + 0.3 * heap.y - 1.3 * heap.x);
  }
  return highest;
}
