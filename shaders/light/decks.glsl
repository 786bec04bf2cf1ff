// How volumetric decks change the light. EACH_DECK(f) applies a macro to each deck's uniform.
#include "light/deck.glsl"

#define DECLARE_DECK(name) uniform Deck name;
EACH_DECK(DECLARE_DECK)

// A deck's voxels hold its own shade, so it leaves itself out by the height of its top.
const float NO_DECK_M = -1e9;

float shadow_of_other_decks(vec3 position_m, float own_top_m) {
  float passed = 1.0;
#define SHADE(deck) \
  passed *= deck.heights_m.z == own_top_m ? 1.0 : deck_shadow(deck, deck_point(deck, position_m));
  EACH_DECK(SHADE)
  return passed;
}

// A deck dims the sky for what is under it and the ground for what is over it, and turns the beam
// into diffuse light for both. `beam_share` is what the decks so far have left of the beam.
void pass_deck(Deck deck, vec3 position_m, float own_top_m, float upward, inout vec3 light,
               inout float beam_share) {
  float above_floor_m = deck_point(deck, position_m).z;
  float over = saturate(above_floor_m * deck.per_box_m.z);
  vec2 passed = deck.heights_m.z == own_top_m ? vec2(1) : deck.passed;
  vec3 beam = beam_share * u_light_irradiance[0] *
              beam_transmittance(position_m - vec3(0, above_floor_m, 0), u_light_direction[0]);
  float sine = max(deck.to_light.z, 0.0);
  // A light on the horizon misses level ground, but sets a broken deck aglow.
  float aglow = 0.3 * passed.x * (1.0 - passed.x) * ramp(0.3, 0.0, sine);
  vec3 under_it = light * passed.y + upward * beam * (sine * (passed.y - passed.x) + aglow);
  vec3 over_it = light * mix(square(passed.y), 1.0, upward) +
                 (1.0 - upward) * beam * (sine * (1.0 - passed.y) + aglow);
  light = mix(under_it, over_it, over);
  beam_share *= mix(passed.x, 1.0, over);
}

vec3 sky_light_of_other_decks(vec3 position_m, vec3 normal, float own_top_m) {
  vec3 light = clear_sky_light(position_m, normal);
  float beam_share = 1.0;
#define PASS(deck) pass_deck(deck, position_m, own_top_m, 0.5 + 0.5 * normal.y, light, beam_share);
  EACH_DECK(PASS)
  return light;
}

float shadow(vec3 position_m) { return shadow_of_other_decks(position_m, NO_DECK_M); }

vec3 sky_light(vec3 position_m, vec3 normal) {
  return sky_light_of_other_decks(position_m, normal, NO_DECK_M);
}
