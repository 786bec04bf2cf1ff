// Bands and clouds are simple patterns, read where the winds brought each point from.
#include "common/hash.glsl"
#include "space/noise.glsl"

// Unwinds the storms at a point. w is how deep it lies in the dark great one, or less in a pale
// one.
vec4 planet_before_storms(Planet layer, vec3 point, float blur) {
  float storm = 0.0;
  for (int i = 0; i < layer.storms && blur < 1.0; ++i) {
    vec3 chance = random3(ivec2(i, 7), layer.seed);
    // The first and largest faces the viewer.
    float longitude = i == 0 ? 1.6 * (chance.x - 0.5) : TAU * chance.x;
    float height =
        i == 0 ? sign(layer.eye.y + 1e-6) * (0.15 + 0.35 * chance.y) : 1.6 * chance.y - 0.8;
    vec3 eye = vec3(vec2(sin(longitude), cos(longitude)) * sqrt(1.0 - height * height), height).xzy;
    vec3 east = normalize(vec3(eye.z, 0.0, -eye.x));
    vec3 north = cross(eye, east) / layer.stretch;
    float radius =
        (i == 0 && layer.is_gas ? 0.09 + 0.11 * chance.z : 0.045 + 0.08 * chance.z * chance.z) *
        (layer.is_gas ? 1.0 : 2.1);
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
