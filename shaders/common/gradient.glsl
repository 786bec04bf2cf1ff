#include "common/math.glsl"

// The table is indexed by the tangent of half the elevation: nearly even, and cheap to find. Its
// steps, of a hundredth of a degree, are too fine to need blending.
vec3 gradient_color(sampler2D table, float sine) {
  const float middle = 8000.0;
  float half_tangent = sine / (1.0 + safe_sqrt(1.0 - sine * sine));
  return texelFetch(table, ivec2(middle + 0.5 + middle * clamp(half_tangent, -1.0, 1.0), 0), 0).rgb;
}
