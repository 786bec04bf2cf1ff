// Draws ice out into fibres, by summing it along the flow (Cabral and Leedom, 1993).
#include "cloud/texel.glsl"
#include "common/math.glsl"

uniform sampler2D u_ice_and_flow;
out vec4 out_fibres;

void main() {
  vec2 uv = texel_uvw().xy;
  vec2 sum = vec2(0);
  const int steps = 40;
  for (int i = 0; i < steps; ++i) {
    vec4 here = textureLod(u_ice_and_flow, uv, 0.0);
    float age = float(i) / float(steps);
    sum += here.xy * (1.0 - age) * min(8.0 * age + 0.1, 1.0);
    // Crystals fall into a wind that turns, which hooks the streaks.
    uv += (vec2(0.5 + 0.9 * age, 0.7 - 0.8 * age) + 2.0 * here.zw) * 0.0011;
  }
  out_fibres = vec4(sum, 0, 0);
}
