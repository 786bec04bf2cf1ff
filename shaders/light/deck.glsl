// Where a volumetric deck lies, and its shadow. src/layers/cloud/shade.cpp fills the struct.
#include "light/shell.glsl"

struct Deck {
  sampler3D light;   // See DeckVolumes.
  sampler3D shafts;  // The lit share of the air, by direction and distance.
  mat3 to_local;
  vec3 camera_m;   // East and south in the tile, and above the floor.
  vec3 heights_m;  // Of the camera, the floor and the top.
  vec3 per_box_m;
  vec3 to_light;  // East, south and up.
  vec2 passed;    // The mean shares of a beam and of diffuse light that cross it.
};

const float SHAFT_FIRST_M = 1200.0;  // Each further slice of the table lies twice as deep.
const vec3 SHAFT_TEXELS = vec3(512, 64, 8);

// From the light interface's positions to the tile's axes.
vec3 deck_point(Deck deck, vec3 position_m) {
  vec3 local_m = turned(deck.to_local, position_m);
  float bend_m = (0.5 * dot(local_m, local_m) + local_m.y * deck.heights_m.x) / PLANET_RADIUS_M;
  return deck.camera_m + vec3(local_m.xz, local_m.y + bend_m);
}

// The share of the key light's beam that passes.
float deck_shadow(Deck deck, vec3 point_m) {
  vec3 uvw = (point_m + deck.to_light * max(-point_m.z, 0.0) / max(deck.to_light.z, 0.02)) *
             deck.per_box_m;
  float passed = square(square(textureLod(deck.light, uvw, 0.0).x));
  // A light on the horizon shines in under all but an unbroken deck.
  passed = mix(passed, min(4.0 * deck.passed.x, 1.0), smooth_ramp(0.02, -0.01, deck.to_light.z));
  return uvw.z < 1.0 ? passed : 1.0;
}

// Two axes across the light's direction, about which shafts fan out.
mat3 deck_shaft_axes(Deck deck) {
  vec3 l = deck.to_light;
  float k = -1.0 / (1.0001 + l.z);
  return mat3(1.0 + k * l.x * l.x, k * l.x * l.y, -l.x, k * l.x * l.y, 1.0 + k * l.y * l.y, -l.y,
              l);
}

// The stretch of a ray that runs below the deck's top.
vec2 deck_underside_m(Deck deck, float sine) {
  return max(
      shell_crossings(deck.heights_m.x - deck.heights_m.z, shell_climb(deck.heights_m.x, sine)),
      0.0);
}
