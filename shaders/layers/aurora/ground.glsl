// The curtains seen from above. x: how bright. y: how tall. z: the faint glow between them.
#include "layers/aurora/maps.glsl"
#include "space/noise.glsl"

uniform vec2 u_size;
layout(location = 0) out vec4 out_ground;

// Noise over the ground that changes with time, at `pace` times the usual rate.
vec3 moving(vec2 at, float pace) {
  return vec3(at, 0.0) + vec3(0.5, 0.0, 0.87) * pace * u_layer.drift.x +
         vec3(0.0, pace * u_layer.drift.y, 0.0);
}

void main() {
  vec2 uv = gl_FragCoord.xy / u_size;
  float azimuth = TAU * (uv.x - 0.5);
  float distance_km = aurora_distance_km(uv.y);
  vec2 at_km = distance_km * vec2(sin(azimuth), cos(azimuth));

  // Swirls within swirls fold the arcs like cloth.
  float swirl_km = 520.0;
  for (uint i = 0u; i < 5u; ++i, swirl_km *= 0.52) {
    vec2 slope = sloped_noise(moving(at_km / swirl_km, 1.0 + 0.5 * float(i)) + 0.37 * float(i + 1u),
                              u_layer.seed + i)
                     .xy;
    at_km += vec2(slope.y, -slope.x) * swirl_km * (0.2 - 0.02 * float(i)) * u_layer.folds;
  }

  // Arcs lie ever farther apart, so that perspective spaces them evenly.
  float beyond = asinh((at_km.y - u_layer.distance_km) / 160.0) / 0.72;
  float arc = clamp(round(beyond), 0.0, float(u_layer.curtains - 1));
  float aside_km = at_km.y - u_layer.distance_km - 160.0 * sinh(0.72 * arc);
  float width_km = length(vec2(4.5, 0.75 * length(vec2(dFdx(at_km.y), dFdy(at_km.y)))));

  vec2 along = vec2(at_km.x, 31.7 * arc);
  uint seed = u_layer.seed + 8u;
  float texel_km = length(vec2(dFdx(at_km.x), 0.8 * dFdy(at_km.x)));
  float surge = solid_noise(moving(along / vec2(330, 1), 1.5), seed);
  float rays = fractal_noise(moving(along / vec2(19, 1), 7.0), texel_km / 19.0, 4, 0.85, seed + 1u);
  float strength = square(smooth_ramp(-0.55, 0.45, surge + 0.2 * float(arc == 0.0))) *
                   smooth_ramp(1550.0, 700.0, distance_km);
  float curtain = exp(-square(aside_km / width_km)) / width_km * exp(1.25 * u_layer.rays * rays);
  float haze = smooth_ramp(55.0, 0.0, abs(aside_km)) / 55.0;
  out_ground =
      vec4(strength * curtain, exp(0.5 * u_layer.rays * rays + 0.5 * surge), strength * haze, 0.0);
}
