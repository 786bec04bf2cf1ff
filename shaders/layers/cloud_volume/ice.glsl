// For cirrus: where ice forms, in two unrelated fields, and the flow that combs it out.
#include "cloud/texel.glsl"
#include "common/tile_noise.glsl"

uniform uint u_seed;
out vec4 out_ice_and_flow;

void main() {
  vec2 uv = texel_uvw().xy;
  vec4 sum = vec4(0);
  vec4 weights = vec4(1);
  float cells = 4.0;
  for (uint octave = 0u; octave < 7u; ++octave) {
    for (int i = 0; i < 4; ++i) {
      sum[i] += weights[i] * tile_gradient_noise(uv, cells, u_seed + 4u * octave + uint(i));
    }
    // Combing smooths fine grains the most, so they start out strong.
    weights *= vec4(1.06, 1.06, 0.5, 0.5);
    cells = floor(cells * 2.2);
  }
  out_ice_and_flow = sum;
}
