// From scene units to what a file holds.
#include "common/math.glsl"
#include "render/tonemap.glsl"

uniform mat3 u_balance;    // Exposure and white balance.
uniform float u_dither;    // The span of the dither, as a share of white.

// No NaN, infinity or negative value leaves the renderer.
vec3 made_finite(vec3 color) {
  return min(mix(vec3(0), color, greaterThan(color, vec3(0))), 1e30);
}

// A minimax fit in the square root, a third of the cost of pow() and within 4e-6 of the standard.
vec3 srgb_from_linear(vec3 linear) {
  vec3 root = sqrt(linear);
  vec3 curve = (-0.048937937 + root * (1.1746925 + root * (17.849943 + root * 17.948126))) /
               (1.0 + root * (14.470718 + root * (20.568042 + root * 0.88518724)));
  return mix(curve, 12.92 * linear, lessThan(linear, vec3(0.0031308)));
}

// An 8x8 Bayer matrix, from just over -0.5 to just under 0.5. So a colour that is a whole code keeps
// it, and the regular pattern deflates faster and smaller than noise.
float dither_offset(ivec2 pixel) {
  int mixed = pixel.x ^ pixel.y;
  int rank = (mixed & 1) << 5 | (pixel.y & 1) << 4 | (mixed & 2) << 2 | (pixel.y & 2) << 1 |
             (mixed & 4) >> 1 | (pixel.y & 4) >> 2;
  return (float(rank) - 31.5) * (1.0 / 68.0);
}

vec4 displayed(vec3 radiance, float alpha, ivec2 pixel) {
#ifdef BALANCES_WHITE
  vec3 exposed = made_finite(u_balance * radiance);
#else
  vec3 exposed = made_finite(u_balance[0].x * radiance);
#endif
#ifdef OUTPUT_FLOAT
  return vec4(exposed, alpha);
#else
#ifdef OUTPUT_ALPHA
  // Straight alpha cannot hold light that hides nothing, so a glow or a star is given cover.
  alpha = max(alpha, min(largest(exposed), 1.0));
  exposed /= max(alpha, 1e-6);
#endif
  vec3 encoded = srgb_from_linear(TONEMAP(min(exposed, 1e6)));
  return vec4(encoded + dither_offset(pixel) * u_dither, alpha);
#endif
}
