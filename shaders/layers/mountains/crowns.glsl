// Treetops from above, from 0 to 1. It has no broad features, which would show that it repeats.
#include "common/tile_noise.glsl"

uniform float u_texels;
out float out_crowns;

void main() {
  vec2 uv = gl_FragCoord.xy / u_texels;
  float crowns = saturate(tile_heaps(uv, 72.0, u_layer.seed));
  out_crowns = saturate(crowns * crowns * (0.9 + 1.1 * tile_gradient_noise(uv, 29.0, u_layer.seed)));
}
