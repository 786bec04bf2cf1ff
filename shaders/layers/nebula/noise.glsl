// Three octaves of noise that tile.
#include "cloud/noise.glsl"

uniform int u_slice;
layout(location = 0) out vec4 out_noise;

void main() {
  vec3 at = vec3(gl_FragCoord.xy, float(u_slice) + 0.5) / 64.0;
  float sum = 0.0;
  float amplitude = 1.25;
  for (float cells = 5.0; cells < 30.0; cells = 2.0 * cells + 1.0, amplitude *= 0.6) {
    sum += amplitude * volume_gradient_noise(at + 0.37 / cells, cells, uint(cells));
  }
  out_noise = vec4(sum);
}
