// All that a layer knows of light. Values are in scene units, where a radiance of 1 is display
// white. Positions are metres from the camera, in world axes.
#include "common/ray.glsl"
#include "light/shell.glsl"

// Light 0 is the key light: the sun, or the moon by night.
uniform vec3 u_light_direction[LIGHT_COUNT];
uniform vec3 u_light_irradiance[LIGHT_COUNT];

struct Air {
  vec3 inscatter;
  vec3 transmittance;
};

// The supplier (a gradient or an atmosphere) defines these four, for a sky without clouds.

// What is left of a beam that arrives from `toward`; nothing in the planet's shadow.
vec3 beam_transmittance(vec3 position_m, vec3 toward);
// Irradiance from the sky and the ground, without the direct beams.
vec3 clear_sky_light(vec3 position_m, vec3 normal);
// From the camera to a distance along a ray.
Air clear_air_to(Ray ray, float distance_m);
// The whole sky along a ray. The transmittance is 0 where the ground is in the way.
Air air_to_space(Ray ray);

// Layers call the rest, which takes clouds into account.

#ifdef DECK_COUNT
#include "light/decks.glsl"
#else
// The share of the key light that clouds let through.
float shadow(vec3 position_m) { return 1.0; }

vec3 sky_light(vec3 position_m, vec3 normal) { return clear_sky_light(position_m, normal); }
#endif

// Irradiance on a surface that faces the light.
vec3 direct_light(int light, vec3 position_m) {
  return u_light_irradiance[light] * beam_transmittance(position_m, u_light_direction[light]) *
         (light == 0 ? shadow(position_m) : 1.0);
}

#ifdef CLOUD_SHADE
#include "light/shafts.glsl"
#else
// `clear`, the air of a ray up to `distance_m`, with the clouds' shadows in it.
Air shaded_air(Ray ray, Air clear, float distance_m) { return clear; }
#endif

Air air_to(Ray ray, float distance_m) {
  return shaded_air(ray, clear_air_to(ray, distance_m), distance_m);
}

// Puts air in front of a sample. The backdrop holds the air of the whole ray, so a layer adds only
// the share that it hides: air is applied once.
Sample through(Air air, Sample seen) {
  seen.radiance = seen.radiance * air.transmittance + air.inscatter * (1.0 - seen.transmittance);
  return seen;
}
