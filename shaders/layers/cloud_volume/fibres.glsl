// Draws ice out into fibres, by summing it along the flow (Cabral and Leedom, 1993). A pass of
// short steps comes first, so that the pass of long ones leaves no echoes.
#include "cloud/texel.glsl"
#include "common/math.glsl"

uniform sampler2D u_ice_and_flow;
uniform int u_steps;
uniform float u_stride;
out vec4 out_ice_and_flow;

void main() {
  vec2 uv = texel_uvw().xy;
  vec4 sum = texelFetch(u_ice_and_flow, ivec2(gl_FragCoord.xy), 0);
  for (int i = 0; i < u_steps; ++i) {
    vec4 here = textureLod(u_ice_and_flow, uv, 0.0);
    // A streak has a dense head and a fading tail.
    sum.xy += here.xy * (1.0 - float(i) / float(u_steps));
    uv += (vec2(0.9, 0.35) + 2.0 * here.zw) * u_stride;
  }
  out_ice_and_flow = sum;
}
