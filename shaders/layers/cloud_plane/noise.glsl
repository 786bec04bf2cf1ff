// Two unrelated fields of cloud thickness. Evolution trades one for the other.
#include "common/tile_noise.glsl"

uniform bool u_is_detail;
uniform float u_texels;
out vec4 out_fields;

float thickness(vec2 uv, uint seed) {
  float cells = u_is_detail ? 5.0 : 11.0;
  uv += 0.45 / cells *
        vec2(tile_gradient_noise(uv, cells + 2.0, seed + 1u),
             tile_gradient_noise(uv, cells + 2.0, seed + 2u));
  // Weather: banks of cloud with gaps between.
  float sum = u_is_detail ? 0.0 : 1.3 * tile_gradient_noise(uv, 4.0, seed + 3u);
  float weight = 1.0;
  for (uint octave = 0u; octave < (u_is_detail ? 6u : 4u); ++octave) {
    sum += weight * tile_heaps(uv, cells, seed + 4u + octave);
    cells = floor(cells * 2.1);
    weight *= u_is_detail ? 0.62 * u_layer.roughness : 0.6;
  }
  return sum;
}

void main() {
  vec2 uv = gl_FragCoord.xy / u_texels;
  uint seed = u_layer.seed + (u_is_detail ? 100u : 0u);
  for (int field = 0; field < 2; ++field) out_fields[field] = thickness(uv, seed + 50u * uint(field));
  out_fields.zw = vec2(0);
}
