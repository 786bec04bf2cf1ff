// Linear Rec. 709 in, linear display light from 0 to 1 out.
#include "common/math.glsl"

vec3 tonemap_none(vec3 color) { return saturate(color); }

// The shoulder of Khronos PBR Neutral, without its toe, which would crush a night sky. Colours
// below the knee are untouched; brighter ones keep their hue and pale toward white.
vec3 tonemap_neutral(vec3 color) {
  const float knee = 0.76;
  const float room = 1.0 - knee;
  float peak = max(largest(color), knee);
  float squeezed = 1.0 - room * room / (peak + room - knee);
  return mix(vec3(squeezed), color * (squeezed / peak), 1.0 / (0.15 * (peak - squeezed) + 1.0));
}

// A slight toe and a long shoulder.
vec3 film_curve(vec3 light) {
  vec3 exposure = 1.5 * light * (light + 0.05) / (light + 0.09);
  return 1.0 - 1.0 / (1.0 + exposure * (1.0 + 0.5 * exposure));
}

// For physical skies, like a camera's own rendering. A curve for each channel alone would turn a low
// sun's glow lemon, and keeping the hue would turn it salmon; half of each gives gold.
vec3 tonemap_film(vec3 color) {
  // Blue leans to azure and yellow to orange, and sunlight loses the pink that ozone gives it.
  color.g = max(1.025 * color.g + 0.035 * (color.b - color.r), 0.0);
  // More saturation, which eases off before any channel could run out.
  float grey = luminance(color);
  color += (color - grey) * 0.62 * smallest(color) / (smallest(color) + grey + 1e-9);
  color += clamp(0.02 * (largest(color) - 1.0), 0.0, 0.7);  // Even a pure colour pales when bright.
  vec3 curved = film_curve(color);
  float least = smallest(color);
  vec3 same_hue = mix(vec3(smallest(curved)), vec3(largest(curved)),
                      (color - least) / (largest(color) - least + 1e-9));
  return mix(curved, same_hue, 0.5);
}

// Troy Sobotka's AgX, with Benjamin Wrensch's polynomial for its curve (2023).
vec3 tonemap_agx(vec3 color) {
  const mat3 inset = mat3(0.842479, 0.042328, 0.042376, 0.078434, 0.878469, 0.078434, 0.079224,
                          0.079166, 0.879143);
  const vec2 stops = vec2(-12.47393, 4.026069);
  vec3 x = saturate((log2(max(inset * color, 1e-10)) - stops.x) / (stops.y - stops.x));
  vec3 curved =
      (((((15.5 * x - 40.14) * x + 31.96) * x - 6.868) * x + 0.4298) * x + 0.1191) * x - 0.00232;
  return pow(clamp(inverse(inset) * curved, 1e-10, 1.0), vec3(2.2));
}

// Stephen Hill's fit of the ACES reference and output transforms.
vec3 tonemap_aces(vec3 color) {
  const mat3 to_working =
      mat3(0.59719, 0.07600, 0.02840, 0.35458, 0.90834, 0.13383, 0.04823, 0.01566, 0.83777);
  const mat3 to_display =
      mat3(1.60475, -0.10208, -0.00327, -0.53108, 1.10813, -0.07276, -0.07367, -0.00605, 1.07602);
  vec3 x = to_working * min(color / 0.6, 1e4);  // The usual gain, which keeps mid-tones in place.
  vec3 curved = (x * (x + 0.0245786) - 0.000090537) / (x * (0.983729 * x + 0.432951) + 0.238081);
  return saturate(to_display * curved);
}
