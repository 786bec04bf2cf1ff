// How volumetric decks change the light. EACH_DECK(f) applies a macro to each deck's uniform.
#include "light/deck.glsl"

#define DECLARE_DECK(name) uniform Deck name;
EACH_DECK(DECLARE_DECK)

// A deck's voxels hold its own shade, so it leaves itself out by the height of its top.
const float NO_DECK_M = -1e9;

float shadow_of_other_decks(vec3 position_m, float own_top_m) {
  float passed = 1.0;
#define SHADE(deck) passed *= deck.heights_m.z == own_top_m ? 1.0 : deck_shadow(deck, deck_point(deck, position_m));
  EACH_DECK(SHADE)
  return passed;
}

// A deck dims the sky for what is under it and the ground for what is over it, and turns the beam
// into diffuse light for both.
void pass_deck(Deck deck, vec3 position_m, float own_top_m, float upward, inout vec3 light, inout vec3 beam) {
  float over = saturate(deck_point(deck, position_m).z * deck.per_box_m.z);
  vec2 passed = deck.heights_m.z == own_top_m ? vec2(1) : deck.passed;
  vec3 under_it = light * passed.y + upward * beam * (passed.y - passed.x);
  vec3 over_it = light * mix(square(passed.y), 1.0, upward) + (1.0 - upward) * beam * (1.0 - passed.y);
  light = mix(under_it, over_it, over);
  beam *= mix(passed.x, 1.0, over);
}

vec3 sky_light_of_other_decks(vec3 position_m, vec3 normal, float own_top_m) {
  vec3 light = clear_sky_light(position_m, normal);
  vec3 beam = u_light_irradiance[0] * beam_transmittance(position_m, u_light_direction[0]) *
              max(u_light_direction[0].y, 0.0);
#define PASS(deck) pass_deck(deck, position_m, own_top_m, 0.5 + 0.5 * normal.y, light, beam);
  EACH_DECK(PASS)
  return light;
}

float shadow(vec3 position_m) { return shadow_of_other_decks(position_m, NO_DECK_M); }

vec3 sky_light(vec3 position_m, vec3 normal) {
  return sky_light_of_other_decks(position_m, normal, NO_DECK_M);
}
