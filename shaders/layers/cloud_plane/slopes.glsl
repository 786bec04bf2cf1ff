// Puts beside the two fields the first one's rise over a heap's width. From that, one read gives
// the thickness here, toward the light and farther along the ray.
#include "layers/cloud_plane/packing.glsl"

uniform sampler2D u_fields;
uniform vec4 u_scale_and_bias;
out vec4 out_fields;

void main() {
  const float reach_uv = 0.0045;
  vec2 uv = gl_FragCoord.xy / vec2(textureSize(u_fields, 0));
  vec2 slope = vec2(0);
  for (int i = 0; i < 6; ++i) {
    vec2 outward = vec2(cos(TAU / 6.0 * float(i)), sin(TAU / 6.0 * float(i)));
    slope += outward * textureLod(u_fields, uv + outward * reach_uv, 0.0).x / (3.0 * reach_uv);
  }
  vec2 fields = texelFetch(u_fields, ivec2(gl_FragCoord.xy), 0).xy;
  out_fields = cloud_plane_packed(
      vec4(fields * u_scale_and_bias.xy + u_scale_and_bias.zw, 0.008 * slope * u_scale_and_bias.x));
}
