// The share of the key light that reaches each part of a range's face past that range's own peaks.
#include "layers/mountains/terrain.glsl"

uniform vec3 u_toward_light;
uniform vec2 u_size;
uniform int u_slice;
out float out_lit;

void main() {
  vec2 uv = gl_FragCoord.xy / u_size;
  vec4 ring = u_layer.rings[u_slice];
  float across = textureLod(u_layer.faces, vec3(uv, u_slice), 0.0).z;
  vec2 at_m = mountains_bearing(uv.x) * mix(ring.x, ring.y, across);
  float height_m = mountains_terrain(u_layer.relief, ring, at_m).x;
  float clearance = 1.0;
  float reach_m = 0.006 * ring.w;
  for (int i = 0; i < 7; ++i, reach_m *= 1.8) {
    float ground_m = mountains_terrain(u_layer.relief, ring, at_m + u_toward_light.xz * reach_m).x;
    clearance = min(clearance, (height_m - ground_m) / reach_m + u_toward_light.y);
  }
  out_lit = smooth_ramp(-0.09, 0.07, clearance);
}
