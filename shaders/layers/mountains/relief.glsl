// A tile of ridged terrain, from 0 to about 1. Finer ridges grow on the higher ground, which leaves
// the valleys smooth (Musgrave's ridged multifractal).
#include "common/tile_noise.glsl"

uniform float u_texels;
out float out_height;

void main() {
  vec2 uv = gl_FragCoord.xy / u_texels;
  uint seed = u_layer.seed;
  uv += 0.035 * vec2(tile_gradient_noise(uv, 7.0, seed + 20u), tile_gradient_noise(uv, 7.0, seed + 21u));
  float height = 0.0;
  float weight = 0.56;
  float cells = 5.0;
  float highland = 1.0;
  for (uint octave = 0u; octave < 7u; ++octave) {
    float ridge = square(1.0 - min(1.7 * abs(tile_gradient_noise(uv, cells, seed + octave)), 1.0));
    height += weight * highland * ridge;
    highland = saturate(0.15 + 1.1 * ridge * sqrt(highland));
    // This turn by 45 degrees keeps the tile's period, and hides the lattice.
    uv = vec2(uv.x + uv.y, uv.y - uv.x) + 0.37;
    cells = floor(cells * 1.45 + 0.5);
    weight *= 0.48;
  }
  out_height = height;
}
