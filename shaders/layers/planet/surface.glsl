// What a planet looks like at a point of the unit sphere. Every loop here ends at once where `blur`
// is large, which is how pixels beside the planet stay cheap.
#include "layers/planet/ground.glsl"
#include "layers/planet/winds.glsl"

vec3 planet_gas(Planet layer, vec4 upwind, float streaks, float blur) {
  float belts = textureLod(layer.belts, vec2(0.5 + 0.5 * upwind.y, 0.5), log2(blur * 512.0)).r;
  float tone =
      mix(belts, 0.5 + 0.4 * sign(upwind.w), 0.72 * min(abs(upwind.w), 1.0)) + 0.2 * streaks;
  vec3 albedo = palette_color(layer.palette, tone * layer.hues) * (1.0 + 0.1 * streaks);
  // Haze greys the poles.
  return mix(albedo, luminance(albedo) * vec3(0.62, 0.66, 0.72),
             0.7 * smooth_ramp(0.7, 0.98, abs(upwind.y)));
}

// The smallest clouds, in w, and their slope. They form and fade too fast for wind to draw them
// out.
vec4 planet_puffs(vec3 at, float blur, uint seed) {
  vec4 sum = vec4(0);
  mat3 turn = mat3(1);
  float amplitude = 1.0;
  for (int octave = 0; octave < 8 && blur < 0.667; ++octave, blur *= 2.1, amplitude *= 0.84) {
    vec4 noise = sloped_noise(at, seed) * amplitude * octave_weight(blur);
    sum += vec4(noise.xyz * turn, noise.w);
    at = OCTAVE_TURN * at * 2.1 + 0.43;
    turn = OCTAVE_TURN * turn;
  }
  return sum;
}

float planet_cloud_cover(Planet layer, float noise) {
  float depth = square(max(noise + 1.6 * layer.clouds - 0.58, 0.0));
  return 1.0 - exp(-3.6 * depth * min(8.0 * layer.clouds, 1.0));
}

PlanetSurface planet_surface(Planet layer, vec3 point, float blur) {
  bool has_weather = layer.is_gas || layer.clouds > 0.0;
  float air_blur = has_weather ? blur : 1e3;
  vec4 upwind = planet_upwind(layer, point, air_blur);
  vec3 cells = layer.is_gas ? vec3(5, 30, 5) : vec3(2.4, 4.2, 2.4);
  vec4 puffs = planet_puffs(mix(point, upwind.xyz, layer.is_gas ? 0.6 : 0.1) * 17.0,
                            17.0 * air_blur, layer.seed + 31u);
  float streaks = fractal_noise(upwind.xyz * cells, 1.5 * cells.y * air_blur, layer.is_gas ? 4 : 3,
                                0.62, layer.seed + 30u) +
                  (layer.is_gas ? 0.28 : 0.42) * puffs.w;
  PlanetSurface surface = PlanetSurface(planet_gas(layer, upwind, streaks, blur), point, 0.0);
#ifdef PLANET_ROCKY
  PlanetSurface ground = planet_ground(layer, point, layer.is_gas ? 1e3 : blur);
  vec3 slope = puffs.xyz - point * dot(puffs.xyz, point);
  streaks += 0.15 * abs(upwind.w);
  float cloud = planet_cloud_cover(layer, streaks);
  float sunward =
      planet_cloud_cover(layer, streaks + 0.14 * dot(slope, layer.turn * layer.lights[0]));
  ground.albedo = mix(ground.albedo * (1.0 - 0.75 * sunward), vec3(0.92), cloud);
  ground.normal = mix(ground.normal, normalize(point - 0.06 * slope), cloud);
  ground.gloss *= 1.0 - cloud;
  if (!layer.is_gas) surface = ground;
#endif
  return surface;
}
