// What each sight line meets on a range: the slope, how far across the ring, and how exposed.
#include "layers/mountains/terrain.glsl"

uniform sampler2DArray u_skyline;
uniform float u_rows;
uniform int u_slice;
out vec4 out_face;

float skyline_at(int row) {
  return texelFetch(u_skyline, ivec3(gl_FragCoord.x, row, u_slice), 0).r;
}

void main() {
  ivec3 size = textureSize(u_skyline, 0);
  vec4 ring = u_layer.rings[u_slice];
  float sight = mix(mountains_foot(ring), skyline_at(size.y - 1), gl_FragCoord.y / u_rows);
  int below = 0;
  for (int stride = size.y / 2; stride > 0; stride /= 2) {
    if (skyline_at(below + stride) < sight) below += stride;
  }
  below = min(below, size.y - 2);
  float from = skyline_at(below);
  float row = float(below) + ramp(from, max(skyline_at(below + 1), from + 1e-7), sight);
  float across = 0.75 * row / float(size.y - 1);
  vec2 at_m = mountains_bearing(gl_FragCoord.x / float(size.x)) * mix(ring.x, ring.y, across);
  vec4 terrain = mountains_terrain(u_layer.relief, ring, at_m);
  out_face = vec4(terrain.yz, across, terrain.w);
}
