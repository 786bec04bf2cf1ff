// Puts beside each thickness its mean along the way to the light. That is linear in the fields, so
// it holds for any blend of them, and one read later gives both shape and shade.
#include "layers/cloud_plane/packing.glsl"

uniform sampler2D u_fields;
uniform vec2 u_reach_uv;
uniform vec4 u_scale_and_bias;
out vec4 out_fields;

void main() {
  vec2 uv = gl_FragCoord.xy / vec2(textureSize(u_fields, 0));
  vec2 sunward = vec2(0);
  const int steps = 8;
  for (int i = 0; i < steps; ++i) {
    // The way fans out, or shadows would be streaks.
    float aside = 0.9 * sin(2.4 * float(i) + 1.0);
    vec2 way = u_reach_uv + aside * vec2(-u_reach_uv.y, u_reach_uv.x);
    sunward += textureLod(u_fields, uv + way * square(float(i + 3) / 11.0), 0.0).xy;
  }
  vec4 fields = vec4(texelFetch(u_fields, ivec2(gl_FragCoord.xy), 0).xy, sunward / float(steps));
  out_fields = cloud_plane_packed(fields * u_scale_and_bias.xyxy + u_scale_and_bias.zwzw);
}
