// Two unrelated fields of long, low swells. Each has about mean 0, and their sum variance 1.
#include "common/tile_noise.glsl"
#include "layers/fog/common.glsl"

out vec4 out_fields;

float swells(vec2 uv, uint seed) {
  uv += 0.06 * vec2(tile_gradient_noise(uv, 9.0, seed + 1u), tile_gradient_noise(uv, 9.0, seed + 2u));
  float sum = 1.2 * tile_gradient_noise(uv, 5.0, seed + 3u);
  float cells = 11.0;
  float weight = 1.0;
  for (uint octave = 0u; octave < 5u; ++octave) {
    sum += weight * (tile_heaps(uv, cells, seed + 4u + octave) - 0.63);
    cells = floor(cells * 2.0) + 1.0;
    weight *= 0.62;
  }
  return 1.9 * sum;
}

void main() {
  vec2 uv = gl_FragCoord.xy / FOG_MAP_TEXELS;
  for (int field = 0; field < 2; ++field) out_fields[field] = swells(uv, u_layer.seed + 50u * uint(field));
  out_fields.zw = vec2(0);
}
