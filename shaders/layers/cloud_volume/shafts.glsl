// Tabulates the lit share of the air along every ray from the camera. Columns fan out around the
// light, as shafts do, so few rows are needed; and all views share the table, so none has seams.
#include "common/ray.glsl"
#include "light/deck.glsl"

layout(local_size_x = 8, local_size_y = 8) in;
uniform Deck u_deck;
uniform int u_steps;
layout(r32f) uniform writeonly image3D u_table;

// Haze only weighs the stretches of a ray against each other, so a typical one will do.
const float HAZE_HEIGHT_M = 3000.0;
const float HAZE_PER_M = 5e-5;

void main() {
  vec2 uv = (vec2(gl_GlobalInvocationID.xy) + 0.5) / SHAFT_TEXELS.xy;
  float cosine = 1.0 - 2.0 * uv.y * uv.y;
  vec3 heading =
      deck_shaft_axes(u_deck) *
      vec3(safe_sqrt(1.0 - cosine * cosine) * vec2(cos(TAU * uv.x), sin(TAU * uv.x)), cosine);
  vec2 under_m = deck_underside_m(u_deck, heading.z);
  heading.z = shell_climb(u_deck.heights_m.x, heading.z);
  float from_m = 0.0;
  float clearness = 1.0;
  vec2 lit_of_all = vec2(1e-12);
  for (int slice = 0; slice < int(SHAFT_TEXELS.z); ++slice) {
    float to_m = min(under_m.x + SHAFT_FIRST_M * (exp2(float(slice)) - 0.99), under_m.y);
    float step_m = (to_m - from_m) / float(u_steps);
    for (int i = 0; i < u_steps && step_m > 0.0; ++i) {
      vec3 point_m = shell_point(u_deck.camera_m, heading, from_m + step_m * (float(i) + 0.5));
      float depth =
          step_m * HAZE_PER_M * exp(-max(point_m.z + u_deck.heights_m.y, 0.0) / HAZE_HEIGHT_M);
      float weight = clearness * depth / (1.0 + depth);
      lit_of_all += weight * vec2(deck_shadow(u_deck, point_m), 1.0);
      clearness -= weight;
    }
    from_m = to_m;
    imageStore(u_table, ivec3(gl_GlobalInvocationID.xy, slice), vec4(lit_of_all.x / lit_of_all.y));
  }
}
