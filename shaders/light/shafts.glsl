// The decks' shadows in the air.

// One texel: the mean radiance that air under the decks scatters.
uniform sampler2D u_decks_glow;

// Air in shadow trades the light of the clear sky for the light under the clouds.
void shade_air(Deck deck, Ray ray, Air clear, float distance_m, inout vec3 lit,
               inout vec3 unshaded) {
  vec3 heading = turned(deck.to_local, ray.direction).xzy;
  vec2 under_m = deck_underside_m(deck, heading.z);
  float end_m = min(distance_m, under_m.y);
  vec3 fan = heading * deck_shaft_axes(deck);
  float slice = log2(1.0 + max(end_m - under_m.x, 0.0) / SHAFT_FIRST_M);
  vec3 uvw = vec3(atan(fan.y, fan.x + 1e-20) / TAU, safe_sqrt(0.5 - 0.5 * fan.z),
                  (slice + 0.5) / SHAFT_TEXELS.z);
  float shaded = 1.0 - textureLod(deck.shafts, uvw, 0.0).x;
  Air near = clear_air_to(ray, end_m);
  lit *= 1.0 - shaded * saturate(near.inscatter / max(clear.inscatter, 1e-20));
  unshaded *= 1.0 - shaded * (1.0 - near.transmittance);
}

Air shaded_air(Ray ray, Air clear, float distance_m) {
  vec3 lit = vec3(1);
  vec3 unshaded = vec3(1);
#define SHADE_AIR(deck) shade_air(deck, ray, clear, distance_m, lit, unshaded);
  EACH_DECK(SHADE_AIR)
  return Air(clear.inscatter * lit + texelFetch(u_decks_glow, ivec2(0), 0).rgb * (1.0 - unshaded),
             clear.transmittance);
}
