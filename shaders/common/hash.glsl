// Integer hashes give the same bits on every driver. PCG and its 3D form are from Jarzynski and
// Olano, "Hash Functions for GPU Rendering", 2020.

uint hash(uint x) {
  x = x * 747796405u + 2891336453u;
  x = ((x >> ((x >> 28u) + 4u)) ^ x) * 277803737u;
  return (x >> 22u) ^ x;
}

uvec3 hash(uvec3 v) {
  v = v * 1664525u + 1013904223u;
  v.x += v.y * v.z;
  v.y += v.z * v.x;
  v.z += v.x * v.y;
  v ^= v >> 16u;
  v.x += v.y * v.z;
  v.y += v.z * v.x;
  v.z += v.x * v.y;
  return v;
}

// Three numbers from 0 up to 1 for a lattice cell.
vec3 random3(ivec3 cell, uint seed) {
  return vec3(ivec3(hash(uvec3(cell) + uvec3(seed, seed >> 7u, seed * 31u)) >> 8u)) / 16777216.0;
}

vec3 random3(ivec2 cell, uint seed) { return random3(ivec3(cell, 0), seed); }
