// The land, sea and ice of a rocky world.
#include "space/craters.glsl"
#include "space/palette.glsl"

struct PlanetSurface {
  vec3 albedo;
  vec3 normal;
  float gloss;
};

PlanetSurface planet_ground(Planet layer, vec3 point, float blur) {
  vec4 terrain = vec4(0);
  float mottle = 0.0;
  vec3 at = point * 1.7 + 0.3;
  mat3 turn = mat3(1);
  float amplitude = 1.0;
  for (float cells = 1.7; cells * blur < 0.667 && cells < 3000.0;
       cells *= 2.07, amplitude *= 0.62) {
    vec4 noise = sloped_noise(at, layer.seed + 20u) * octave_weight(cells * blur);
    // Folding the slopes where the noise changes sign makes ridges of them.
    float ridged = -clamp(noise.w * 12.0, -1.0, 1.0) * min(cells / 20.0, 1.0);
    terrain += vec4(noise.xyz * turn * ridged * pow(amplitude, 0.3), noise.w * amplitude);
    mottle += noise.x * pow(amplitude, 0.6);
    at = OCTAVE_TURN * (at + 0.06 * amplitude * amplitude * noise.yzx) * 2.07 + 0.43;
    turn = OCTAVE_TURN * turn;
  }
  Relief relief = craters(point, layer.craters > 0.0 ? blur : 1e3, layer.craters, layer.seed);

  float height = terrain.w - layer.sea_level;
  float land = smooth_ramp(-0.002 - blur, 0.002 + blur, height);
  float dryness = 0.42 + 0.35 * terrain.w + 0.16 * mottle +
                  layer.sea * (0.45 * cos(point.y * 7.0 - 2.6 * sign(point.y)) - 0.25);
  vec3 ground = palette_color(layer.palette, dryness * layer.hues) * (1.0 + 0.4 * relief.freshness);
  vec3 water = layer.sea_color * (1.0 + vec3(0.5, 2.2, 1.3) * exp(min(height, 0.0) * 22.0));
  float ice = smooth_ramp(0.0, 0.03 + blur,
                          abs(point.y) + 0.16 * height + 0.04 * mottle - 1.25 + 1.3 * layer.ice) *
              float(layer.ice > 0.0);

  vec3 slope = (0.2 * terrain.xyz * smooth_ramp(-0.35, 0.45, terrain.w - 0.3 * layer.sea) +
                0.6 * relief.slope) *
               land;
  return PlanetSurface(mix(mix(water, ground, land), vec3(0.8, 0.85, 0.9), ice),
                       normalize(point - slope + point * dot(slope, point)),
                       (1.0 - land) * (1.0 - ice));
}
