// Turns the weather into the height of the tops, which is negative between the clouds. With it
// goes the cosine of the steepest slope nearby, which makes a height into a safe distance.
#include "cloud/texel.glsl"
#include "common/math.glsl"

uniform sampler2D u_weather;
uniform vec2 u_edge_and_scale;
uniform float u_cover_bias;
uniform float u_rise;
uniform float u_thickness_m;
uniform float u_tile_m;
out vec4 out_tops;

float inside_at(vec2 uv) {
  return (textureLod(u_weather, uv, 0.0).x - u_edge_and_scale.x) * u_edge_and_scale.y - u_cover_bias;
}

float top_m(float inside) {
  float climb = u_rise * inside;
  return 0.85 * u_thickness_m * climb * inversesqrt(1.0 + square(max(climb, 0.0)));
}

void main() {
  vec2 uv = texel_uvw().xy;
  float inside = inside_at(uv);
  float here_m = top_m(inside);
  float slopes = 0.0;
  vec2 offset = vec2(1.2 / u_texels.x, 0.0);
  const mat2 golden_turn = mat2(-0.7374, 0.6755, -0.6755, -0.7374);
  const int count = 12;
  for (int i = 0; i < count; ++i) {
    float slope = (top_m(inside_at(uv + offset)) - here_m) / (length(offset) * u_tile_m);
    slopes += square(slope * slope);
    offset = 1.15 * golden_turn * offset;
  }
  out_tops = vec4(here_m, inversesqrt(1.0 + sqrt(slopes * 2.7 / float(count))), inside, 0.0);
}
