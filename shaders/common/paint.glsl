#include "common/math.glsl"

// Turns `lit`, from 0 to 1, into flat tones. `blur` is its change across a pixel.
float in_bands(float lit, int bands, float blur) {
#ifndef PAINTS_BANDS
  return lit;
#endif
  if (bands == 0) return lit;
  if (bands == 1) return 1.0;
  float steps = float(bands - 1);
  float scaled = saturate(lit) * steps;
  float edge = clamp(blur * steps, 0.01, 0.5);
  return (floor(scaled) + smooth_ramp(0.5 - edge, 0.5 + edge, fract(scaled))) / steps;
}

// A typed colour, whose w is 1, replaces the natural one.
vec3 painted(vec3 natural, vec4 typed) {
#ifdef PAINTS_COLORS
  return mix(natural, typed.rgb, typed.w);
#else
  return natural;
#endif
}

// A painted sky has no tone map, so its brightest rims are eased toward white. `amount` is 0 or 1.
vec3 eased_to_white(vec3 radiance, float amount) {
  vec3 excess = max(mix(radiance, vec3(largest(radiance)), 0.55) - 0.8, 0.0) * amount;
  return radiance * (1.0 - excess * excess / ((excess + 0.25) * (excess + 0.8)));
}
