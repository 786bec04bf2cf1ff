// The block's density. Lengths are in cells, from its centre and along its own axes. A "gap" is
// about the distance to the cloud's surface, and negative inside.
#include "common/math.glsl"

// As detail_reach in src/layers/block/puffs.hpp.
const float CLOUD_BLOCK_REACH = 1.25;

vec3 cloud_block_uvw(CloudBlock layer, vec3 at) { return 0.5 + at * (0.5 / layer.half_size); }

vec3 cloud_block_at(CloudBlock layer, vec3 uvw) { return (2.0 * uvw - 1.0) * layer.half_size; }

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

// How far billows push the surface out, and an eddy. `repeats` is whole, so that the churn may wrap.
vec2 cloud_block_billows(CloudBlock layer, vec3 tile, float repeats) {
  vec2 sum = textureLod(layer.detail, (tile + layer.churn[0].xyz) * repeats, 0.0).rg;
#ifdef CLOUD_BLOCK_LOOPS
  sum = sum * layer.churn[0].w +
        textureLod(layer.detail, (tile + layer.churn[1].xyz) * repeats, 0.0).rg * layer.churn[1].w;
#endif
  return sum * vec2(0.041 / (layer.tiles_per_cell * repeats), 1.0);
}

// The tile lies askew, so that its repeats never line up with the walls or the base.
vec3 cloud_block_tile(CloudBlock layer, vec3 at) {
  const mat3 askew = mat3(0.8, 0.168, 0.576, 0.0, 0.96, -0.28, -0.6, 0.224, 0.768);
  return askew * at * layer.tiles_per_cell;
}

// The character of the surface, which changes over several cells.
struct CloudBlockSkin {
  float fray;    // From 0 where it is growing and crisp to 1 where it evaporates in shreds.
  float relief;  // Scales the largest billows.
  float edge;    // The depth over which the density rises from nothing to full.
  float extinction;  // Per cell, at full density.
};

CloudBlockSkin cloud_block_skin(CloudBlock layer, vec3 at) {
  float patches = textureLod(layer.detail, cloud_block_tile(layer, at) * 0.11, 0.0).g;
  float height = at.y - layer.floor;
  // A plume thins out downwind.
  float thinned = layer.dispersal * ramp(-0.4, 1.1, at.x / layer.half_size.x + 0.08 * patches);
  float fray = smooth_ramp(0.0, 1.0, 0.33 * patches + layer.softness - 0.42 + 0.85 * ramp(6.0, 0.5, height) + 1.3 * thinned);
  return CloudBlockSkin(fray, 0.3 + 0.7 * ramp(0.3, 2.5, height),
                        layer.edge * (0.5 + 8.0 * fray * fray), layer.extinction * exp2(-10.0 * thinned * thinned));
}

// How far the surface stands out from the coarse shape. `fine` weighs the second and third scales.
float cloud_block_bulge(CloudBlock layer, vec3 at, float coarse_gap, CloudBlockSkin skin, int scales, vec2 fine) {
  vec3 tile = cloud_block_tile(layer, at);
  vec2 large = cloud_block_billows(layer, tile, 1.0);
  // Far from a crisp surface, billows would float free as specks.
  float attached = large.x > 0.0 ? max(ramp(1.3, 0.2, coarse_gap), skin.fray) : 1.0;
  float bulge = attached * skin.relief * large.x + skin.fray * (0.36 * skin.relief * large.y + 0.4 * skin.fray);
  fine *= layer.roughness * max(ramp(0.45, 0.05, coarse_gap - bulge), skin.fray);
  // Eddies draw frayed billows out into strands.
  tile += skin.fray * large.y * vec3(0.02, 0.006, 0.012);
  if (scales > 1) {
    vec2 small = cloud_block_billows(layer, tile, 4.0);
    bulge += fine.x * mix(1.15 * small.x, 0.24 * small.y, skin.fray);
  }
  if (scales > 2) {
    vec2 least = cloud_block_billows(layer, tile.yxz, 15.0);
    bulge += fine.y * mix(1.3 * least.x, 0.075 * least.y, skin.fray);
  }
  return min(bulge, CLOUD_BLOCK_REACH);
}

// The mean density of a step along which the gap changes evenly. Being exact for a flat surface,
// it leaves no slices, and needs no jitter.
float cloud_block_mean_density(float gap, float next_gap, float edge) {
  vec2 inside = vec2(gap, next_gap + (abs(next_gap - gap) < 0.002 ? 0.004 : 0.0)) / -edge;
  // The density grows as the square, which leaves a thin veil outside a firm core.
  vec2 root = clamp(inside, 0.0, 1.0);
  vec2 integral = root * root * (inside - root * (2.0 / 3.0));
  return (integral.y - integral.x) / (inside.y - inside.x);
}
