// The light that a gradient supplies. The colour of low light is already in u_light_irradiance.
#include "common/gradient.glsl"

uniform sampler2D u_painted_table;
uniform vec3 u_painted_up;
uniform vec3 u_painted_above;
uniform vec3 u_painted_below;
uniform float u_painted_ground;

const float PAINTED_HAZE_M = 45e3;

vec3 beam_transmittance(vec3 position_m, vec3 toward) { return vec3(1); }

vec3 clear_sky_light(vec3 position_m, vec3 normal) {
  return PI * mix(u_painted_below, u_painted_above, 0.5 + 0.5 * dot(normal, u_painted_up));
}

Air clear_air_to(Ray ray, float distance_m) {
  float sine = max(dot(ray.direction, u_painted_up), 0.0175);
  // Blue is lost first, so that distant things turn blue before they turn pale.
  float fade = exp2(distance_m * (-0.37 / PAINTED_HAZE_M));
  vec3 transmittance = fade * fade * fade * vec3(1.0, fade, fade * fade);
  return Air(gradient_color(u_painted_table, sine) * (1.0 - transmittance), transmittance);
}

Air air_to_space(Ray ray) {
  float sine = dot(ray.direction, u_painted_up);
  float above_ground = smooth_ramp(-ray.width_rad, 0.012 + ray.width_rad, sine);
  return Air(gradient_color(u_painted_table, sine), vec3(mix(1.0, above_ground, u_painted_ground)));
}
