// The block's density. Lengths are in cells, from its centre and along its own axes. A "gap" is
// about the distance to the cloud's surface, and negative inside.
#include "common/math.glsl"

// As detail_reach in src/layers/block/puffs.hpp.
const float CLOUD_BLOCK_REACH = 1.25;

vec3 cloud_block_uvw(CloudBlock layer, vec3 at) { return 0.5 + at * (0.5 / layer.half_size); }

// The centre of the texel that a bake is drawing.
vec3 cloud_block_texel(CloudBlock layer, vec3 texel, float per_cell) {
  return texel / per_cell - layer.half_size;
}

// Where a ray enters and leaves the block, neither behind its origin.
vec2 cloud_block_span(CloudBlock layer, vec3 origin, vec3 direction) {
  vec3 per_step = 1.0 / max(abs(direction), 1e-9);
  vec3 ahead = mix(-origin, origin, lessThan(direction, vec3(0)));
  return max(vec2(largest((ahead - layer.half_size) * per_step),
                  -largest(-(ahead + layer.half_size) * per_step)), 0.0);
}

float cloud_block_coarse_gap(CloudBlock layer, vec3 at) {
  return textureLod(layer.distances, cloud_block_uvw(layer, at), 0.0).r;
}

// How far billows push the surface out. `repeats` is whole, so that the churn may wrap.
float cloud_block_billows(CloudBlock layer, vec3 tile, float repeats) {
  float sum = textureLod(layer.detail, (tile + layer.churn[0].xyz) * repeats, 0.0).r;
#ifdef CLOUD_BLOCK_LOOPS
  sum = sum * layer.churn[0].w +
        textureLod(layer.detail, (tile + layer.churn[1].xyz) * repeats, 0.0).r * layer.churn[1].w;
#endif
  return sum * 0.85 / (layer.tiles_per_cell * repeats);
}

// The tile lies askew, so that its repeats never line up with the walls or the base.
vec3 cloud_block_tile(CloudBlock layer, vec3 at) {
  const mat3 askew = mat3(0.8, 0.168, 0.576, 0.0, 0.96, -0.28, -0.6, 0.224, 0.768);
  return askew * at * layer.tiles_per_cell;
}

// From 0 on the crisp tops to 1 on the ragged base.
float cloud_block_fray(CloudBlock layer, vec3 at) { return saturate((layer.frays_below - at.y) / 3.0); }

// The depth over which the density rises from nothing to full.
float cloud_block_edge(CloudBlock layer, vec3 at) {
  return layer.edge * (1.0 + 4.0 * square(cloud_block_fray(layer, at)));
}

// The mean density of a step along which the gap changes evenly. Being exact for a flat surface,
// it leaves no slices, and needs no jitter.
float cloud_block_mean_density(float gap, float next_gap, float edge) {
  vec2 inside = vec2(gap, next_gap + (abs(next_gap - gap) < 0.002 ? 0.004 : 0.0)) / -edge;
  vec2 density = clamp(inside, 0.0, 1.0);
  vec2 integral = density * (inside - 0.5 * density);
  return (integral.y - integral.x) / (inside.y - inside.x);
}
