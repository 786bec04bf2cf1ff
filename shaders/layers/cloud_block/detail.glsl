// Two octaves of billows, in units of the tile's width. Each block reads it at three scales.
#include "cloud/noise.glsl"

uniform float u_texels;
uniform int u_slice;
out vec4 out_detail;

void main() {
  vec3 uvw = vec3(gl_FragCoord.xy, float(u_slice) + 0.5) / u_texels;
  float sum = 0.0;
  for (int octave = 0; octave < 2; ++octave) {
    float cells = octave == 0 ? 5.0 : 11.0;
    sum += volume_billows(uvw, cells, 7u + uint(octave)) / cells;
  }
  out_detail = vec4(sum);
}
