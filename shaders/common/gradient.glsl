#include "common/math.glsl"

// The table is indexed by the tangent of half the elevation: nearly even, and cheap to find.
vec3 gradient_color(sampler2D table, float sine) {
  const float size = 4097.0;
  float half_tangent = sine / (1.0 + safe_sqrt(1.0 - sine * sine));
  return textureLod(table, vec2(0.5 + half_tangent * (0.5 - 0.5 / size), 0.5), 0.0).rgb;
}
