// What a planet looks like at a point of the unit sphere. Every loop here ends at once where `blur`
// is large, which is how pixels beside the planet stay cheap.
#include "common/hash.glsl"
#include "space/noise.glsl"
#include "space/palette.glsl"
#ifdef PLANET_ROCKY
#include "space/craters.glsl"
#endif

struct PlanetSurface {
  vec3 albedo;
  vec3 normal;
  float gloss;
};

// Unwinds the storms at a point. w is how deep it lies in the dark great one, or less in a pale one.
vec4 planet_before_storms(Planet layer, vec3 point, float blur) {
  float storm = 0.0;
  for (int i = 0; i < layer.storms && blur < 1.0; ++i) {
    vec3 chance = random3(ivec2(i, 7), layer.seed);
    // The first and largest faces the viewer.
    float longitude = i == 0 ? 0.8 * (chance.x - 0.5) : TAU * chance.x;
    float height = i == 0 ? sign(layer.eye.y + 1e-6) * (0.15 + 0.35 * chance.y) : 1.6 * chance.y - 0.8;
    vec3 eye = vec3(vec2(sin(longitude), cos(longitude)) * sqrt(1.0 - height * height), height).xzy;
    vec3 east = normalize(vec3(eye.z, 0.0, -eye.x));
    vec3 north = cross(eye, east) / layer.stretch;
    float radius = (i == 0 ? 0.19 : 0.05 + 0.08 * chance.z * chance.z) * (layer.is_gas ? 1.0 : 1.9);
    vec2 at = vec2(dot(point, east), dot(point, north) * square(layer.stretch));
    float away = dot(at, at) / square(radius) + 100.0 * float(dot(point, eye) < 0.0);
    float angle = sign(height) * (layer.is_gas ? 4.5 : 3.5) * exp(-1.1 * away);
    vec2 moved = mat2(cos(angle), sin(angle), -sin(angle), cos(angle)) * at - at;
    point += east * moved.x + north * moved.y;
    storm += i == 0 ? 1.6 * smooth_ramp(0.75, 0.45, away) - 0.6 * smooth_ramp(1.15, 0.7, away)
                    : -0.8 * smooth_ramp(0.75, 0.35, away);
  }
  return vec4(point, storm);
}

// Where the winds brought a point's gas from, with w as above.
vec4 planet_upwind(Planet layer, vec3 seen, float blur) {
  vec4 unwound = planet_before_storms(layer, seen, blur);
  vec3 point = unwound.xyz;
  // Belts are rough and zones are calm.
  float patches = solid_noise(point * vec3(2, 7, 2), layer.seed + 9u);
  float roughness = layer.turbulence * (0.2 + 0.8 * smooth_ramp(-0.25, 0.35, patches));
  // Short steps through each of three sizes of eddy, from small to large, wind the gas into curls.
  vec3 squeeze = vec3(1, layer.stretch, 1);
  for (int i = 0; i < 18 && blur < 1.0; ++i) {
    vec2 eddy = i < 2 ? layer.eddies[0].xy : i < 11 ? layer.eddies[1].xy : layer.eddies[2].xy;
    vec3 slope = sloped_noise(point * eddy.x * squeeze + 0.37, layer.seed).xyz * squeeze;
    float swirl = roughness * eddy.y / eddy.x * octave_weight(1.5 * eddy.x * blur);
    point = normalize(point + cross(slope, point) * swirl);
  }
  return vec4(point, unwound.w);
}

vec3 planet_gas(Planet layer, vec4 upwind, float streaks, float blur) {
  float belts = textureLod(layer.belts, vec2(0.5 + 0.5 * upwind.y, 0.5), log2(blur * 512.0)).r;
  float tone = mix(belts, 0.5 + 0.4 * sign(upwind.w), 0.9 * min(abs(upwind.w), 1.0)) + 0.2 * streaks;
  vec3 albedo = palette_color(layer.palette, tone * layer.hues) * (1.0 + 0.1 * streaks);
  // Haze greys the poles.
  return mix(albedo, luminance(albedo) * vec3(0.62, 0.66, 0.72), 0.7 * smooth_ramp(0.7, 0.98, abs(upwind.y)));
}

#ifdef PLANET_ROCKY
PlanetSurface planet_ground(Planet layer, vec3 point, float blur) {
  vec4 terrain = vec4(0);
  float mottle = 0.0;
  vec3 at = point * 1.5;
  mat3 turn = mat3(1);
  float amplitude = 1.0;
  for (float cells = 1.5; cells * blur < 0.667 && cells < 3000.0; cells *= 2.07, amplitude *= 0.6) {
    vec4 noise = sloped_noise(at, layer.seed + 20u) * octave_weight(cells * blur);
    terrain += vec4(noise.xyz * turn * sqrt(amplitude) * min(cells / 12.0, 1.0), noise.w * amplitude);
    mottle += noise.x * amplitude;
    at = OCTAVE_TURN * (at + 0.1 * noise.yzx) * 2.07 + 0.43;
    turn = OCTAVE_TURN * turn;
  }
  Relief relief = craters(point, layer.craters > 0.0 ? blur : 1e3, layer.craters, layer.seed);

  float height = terrain.w - layer.sea_level;
  float land = smooth_ramp(-0.002 - blur, 0.002 + blur, height);
  float dryness = 0.42 + 0.5 * terrain.w + 0.2 * mottle + layer.sea * (0.45 * cos(point.y * 7.0 - 2.6 * sign(point.y)) - 0.25);
  vec3 ground = palette_color(layer.palette, dryness * layer.hues) * (1.0 + 0.4 * relief.freshness);
  vec3 water = layer.sea_color * (1.0 + vec3(0.5, 2.2, 1.3) * exp(min(height, 0.0) * 22.0));
  float ice = smooth_ramp(0.0, 0.03 + blur, abs(point.y) + 0.16 * height + 0.04 * mottle - 1.25 + 1.3 * layer.ice) * float(layer.ice > 0.0);

  vec3 slope = (0.07 * terrain.xyz * smooth_ramp(-0.3, 0.4, terrain.w) + 0.3 * relief.slope) * land;
  return PlanetSurface(mix(mix(water, ground, land), vec3(0.8, 0.85, 0.9), ice),
                       normalize(point - slope + point * dot(slope, point)), (1.0 - land) * (1.0 - ice));
}
#endif

PlanetSurface planet_surface(Planet layer, vec3 point, float blur) {
  vec4 upwind = planet_upwind(layer, point, blur);
  vec3 cells = layer.is_gas ? vec3(5, 30, 5) : vec3(2.2, 3.8, 2.2);
  float streaks = fractal_noise(upwind.xyz * cells, 1.5 * cells.y * blur, layer.is_gas ? 4 : 3, 0.62, layer.seed + 30u);
  // The smallest clouds form and fade too fast for the wind to draw them out.
  streaks += (layer.is_gas ? 0.3 : 0.42) *
             fractal_noise(mix(point, upwind.xyz, layer.is_gas ? 0.6 : 0.12) * 17.0, 17.0 * blur, 7, 0.8, layer.seed + 31u);
  PlanetSurface surface = PlanetSurface(planet_gas(layer, upwind, streaks, blur), point, 0.0);
#ifdef PLANET_ROCKY
  PlanetSurface ground = planet_ground(layer, point, layer.is_gas ? 1e3 : blur);
  float cloud = 1.0 - exp(-3.0 * square(max(streaks + 0.15 * abs(upwind.w) + 1.6 * layer.clouds - 0.55, 0.0)) * min(8.0 * layer.clouds, 1.0));
  ground.albedo = mix(ground.albedo, vec3(0.92), cloud);
  ground.normal = mix(ground.normal, point, cloud);
  ground.gloss *= 1.0 - cloud;
  if (!layer.is_gas) surface = ground;
#endif
  return surface;
}
