// Palettes as palette_steps() lays them out. A mixture of their colours is linear in its weights,
// so a march adds up weights and looks the colour up once.
#include "common/math.glsl"

struct Hues {
  float total;
  vec3 early;
  vec3 late;
};

// `place` is 0 at the first colour, 1 at the second, and so on.
void add_hue(inout Hues hues, float place, float amount) {
  hues.total += amount;
  hues.early += amount * saturate(place - vec3(0, 1, 2));
  hues.late += amount * saturate(place - vec3(3, 4, 5));
}

vec3 mixed_color(vec3 steps[7], Hues hues) {
  return max(steps[0] * hues.total + mat3(steps[1], steps[2], steps[3]) * hues.early +
                 mat3(steps[4], steps[5], steps[6]) * hues.late,
             0.0);
}

const Hues NO_HUES = Hues(0.0, vec3(0), vec3(0));

vec3 palette_color(vec3 steps[7], float place) {
  Hues hues = NO_HUES;
  add_hue(hues, place, 1.0);
  return mixed_color(steps, hues);
}
