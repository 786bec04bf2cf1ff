// How water droplets scatter light.
#include "common/math.glsl"

// Henyey and Greenstein's phase function, per steradian, for four mean cosines at once.
vec4 cloud_lobes(float cosine, vec4 g) {
  vec4 inverse_root = inversesqrt(1.0 + g * g - 2.0 * g * cosine);
  return (1.0 - g * g) * inverse_root * inverse_root * inverse_root / (4.0 * PI);
}

// Light that has scattered a few times, as octaves (after Wrenninge et al., 2013): each is wider
// than the last and reaches deeper. `cosine` is between the ray and the way to the light.
vec4 cloud_octaves(float cosine) {
  return vec4(0.3, 0.4, 0.72, 0.11) * cloud_lobes(cosine, vec4(0.9, 0.62, 0.54, -0.45));
}

// Radiance per unit of irradiance and of opacity, `depth` optical depths from the light.
float cloud_low_orders(vec4 octaves, float depth) {
  return dot(octaves, exp2(-depth * vec4(0.8, 0.36, 0.155, 0.7)));
}

// The share of diffuse light that crosses a slab: two-stream theory, with a mean cosine of 0.85.
float cloud_diffuse_transmittance(float depth) { return 1.0 / (1.0 + 0.1125 * depth); }

// The inverse of cloud_diffuse_transmittance().
float cloud_depth_for(float transmittance) { return (1.0 / transmittance - 1.0) / 0.1125; }
