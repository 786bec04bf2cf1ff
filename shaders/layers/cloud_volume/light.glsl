// The second pass of a deck's light: joins the stretches, and lets diffuse light spread sideways.
#include "cloud/scatter.glsl"
#include "cloud/texel.glsl"

uniform sampler3D u_depths;
uniform vec3 u_step;
uniform vec3 u_spread;
out vec4 out_light;

void main() {
  vec3 uvw = texel_uvw();
  vec4 here = texelFetch(u_depths, ivec3(gl_FragCoord.xy, u_slice), 0);
  float sunward = here.x;
  vec3 diffuse = 2.0 * here.yzw;
  for (int i = 1; i < 8; ++i) {
    vec3 at = uvw + u_step * float(6 * i);
    sunward += abs(at.z - 0.5) < 0.5 ? textureLod(u_depths, at, 0.0).x : 0.0;
  }

  for (int i = 0; i < 4; ++i) {
    vec2 side = vec2(i & 1, i >> 1) * 1.4 - 0.7;
    diffuse += textureLod(u_depths, uvw + u_spread * vec3(side, 0), 0.0).yzw;
  }
  out_light = vec4(cloud_diffuse_transmittance(sunward), diffuse / 6.0);
}
