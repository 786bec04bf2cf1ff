// The galaxy from inside: its glow, and in alpha how much of the stars in it the dust lets through.
#include "common/hash.glsl"
#include "layers/stars/band_map.glsl"
#include "space/noise.glsl"

uniform vec2 u_size;
layout(location = 0) out vec4 out_band;

const vec3 OLD_STARS = vec3(1.0, 0.74, 0.52);
const vec3 YOUNG_STARS = vec3(0.55, 0.68, 1.1);
const vec3 HYDROGEN = vec3(1.0, 0.14, 0.28);

// The optical depth in front of the disc: a thin lane, and ragged clouds that stray from it.
float dust_depth(vec3 at, float latitude, float inward, float blur, uint seed) {
  float ragged = fractal_noise(at * vec3(7, 7, 12), 9.0 * blur, 7, 0.72, seed);
  float lane = exp(-square(latitude / (0.025 + 0.035 * inward)));
  float clouds = exp(-square((latitude - 0.03) / (0.13 + 0.12 * inward)));
  float cover = ragged + lane * (0.2 + 0.45 * inward) + 0.62 * clouds - 0.4;
  return (2.6 * square(max(cover, 0.0)) + 0.3 * lane) * smooth_ramp(0.5, 0.25, abs(at.z));
}

void main() {
  vec3 direction = band_direction_at(gl_FragCoord.xy / u_size);
  float blur = TAU / u_size.x;
  float inward = square(0.5 + 0.5 * direction.x);
  vec3 bend = solid_noise3(direction * 5.0, u_layer.seed);
  vec3 at = direction + 0.03 * bend;
  float latitude = direction.z + 0.035 * bend.z;

  float star_clouds = fractal_noise(at * 8.0, 8.0 * blur, 7, 0.7, u_layer.seed + 2u);
  float thickness = 0.11 + 0.05 * inward;
  float disc = (0.03 + 0.085 * inward * inward) / square(1.0 + 0.6 * square(latitude / thickness));
  float from_centre = (2.0 - 2.0 * direction.x + 1.1 * square(direction.z)) / square(0.27);
  float bulge = 0.42 / square(1.0 + from_centre);
  vec3 light = (mix(YOUNG_STARS, OLD_STARS, 0.6 * inward * inward) * disc + OLD_STARS * bulge) *
               exp(0.65 * star_clouds * smooth_ramp(0.6, 0.1, abs(direction.z)));
  // Stars too faint to tell apart still make a grain.
  float grain = random3(ivec2(gl_FragCoord.xy), u_layer.seed).x;
  light *= 1.0 + (square(grain * grain) - 0.2) * u_size.x / 5000.0;
  float knots = max(star_clouds + 0.7 * bend.x - 0.62, 0.0) * exp(-square(latitude / 0.07));
  light += HYDROGEN * 0.6 * knots * knots;

  // Dust reddens what it dims, and some of the disc lies in front of it.
  vec3 clear =
      exp(-dust_depth(at, latitude, inward, blur, u_layer.seed + 1u) * vec3(0.78, 1.0, 1.3));
  light *= mix(clear, vec3(1), 0.06);
  light = max(mix(vec3(luminance(light)), light, u_layer.saturation), 0.0);
  out_band = vec4(light, mix(clear.g, 1.0, 0.12));
}
