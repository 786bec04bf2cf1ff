// The faint shadow of cirrus, in the form of a deck's light.
#include "cloud/scatter.glsl"
#include "cloud/texel.glsl"
#include "layers/cloud_volume/cirrus_depth.glsl"

uniform sampler2D u_fibres;
uniform vec4 u_drifts[2];
uniform float u_edge;
uniform float u_beam_depth;  // At the full extinction.
out vec4 out_light;

void main() {
  float fibres = -u_edge;
  for (int i = 0; i < 2; ++i) {
    fibres += dot(textureLod(u_fibres, texel_uvw().xy + u_drifts[i].xy, 3.0).xy, u_drifts[i].zw);
  }
  out_light = vec4(cloud_diffuse_transmittance(u_beam_depth * cloud_volume_cirrus_density(fibres)));
}
