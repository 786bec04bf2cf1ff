// How far the fog is lifted here, and the even lift that would shade this place as much as the banks
// toward the light do. Both are in scale heights.
#include "layers/fog/common.glsl"

uniform sampler2D u_fields;
uniform vec4 u_offsets[2];
uniform vec2 u_weights;
uniform vec2 u_sunward_uv;  // While the beam climbs one scale height.
out vec4 out_lifts;

float lift(vec2 uv) {
  float sum = 0.0;
  for (int copy = 0; copy < 2; ++copy) {
    sum += u_weights[copy] * (textureLod(u_fields, uv + u_offsets[copy].xy, 0.0).x +
                              textureLod(u_fields, uv + u_offsets[copy].zw, 0.0).y);
  }
  return u_layer.banks * clamp(sum, -2.5, 2.5);
}

void main() {
  vec2 uv = gl_FragCoord.xy / FOG_MAP_TEXELS;
  const int steps = 8;
  vec2 sums = vec2(0);
  for (int i = 0; i < steps; ++i) {
    float along = (float(i) + 0.7) / float(steps);
    float climb = (2.5 + u_layer.banks) * along * along;
    sums += along * exp(vec2(lift(uv + u_sunward_uv * climb), 0.0) - climb);
  }
  out_lifts = vec4(lift(uv), log(sums.x / sums.y), 0.0, 0.0);
}
