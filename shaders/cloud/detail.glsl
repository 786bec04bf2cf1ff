// Fills cloud_detail_noise().
#include "cloud/noise.glsl"
#include "cloud/texel.glsl"

out vec4 out_noise;

void main() {
  vec3 uvw = texel_uvw();
  vec2 sum = vec2(0);
  vec2 weights = vec2(5.0, 4.4);
  float cells = 4.0;
  for (uint octave = 0u; octave < 3u; ++octave) {
    // Each octave of wisps bends the next, which draws it out into strands.
    sum += weights * vec2(volume_billows(uvw, cells, octave),
                          volume_gradient_noise(uvw + 0.022 * sum.y * vec3(1, -1, 0.5) +
                                                    0.012 * sum.x * vec3(1, 1, 0),
                                                cells, octave + 9u));
    weights *= vec2(0.46, 0.75);
    cells = floor(cells * 2.0 + 1.0 - float(octave));
  }
  out_noise = vec4(sum, 0, 0);
}
