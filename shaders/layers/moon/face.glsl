// The lit moon as the viewer sees it, one mip level at a time. Texels beyond the limb repeat it.
#include "space/craters.glsl"

uniform float u_side;
layout(location = 0) out vec4 out_radiance;

// Selenographic longitude, latitude and radius in degrees, and darkness. Long seas take several.
const vec4 MARIA[22] = vec4[](
    vec4(-16, 34, 18, 0.9), vec4(-32, 44, 5, 0.9),       // Imbrium, Iridum
    vec4(18, 27, 11.5, 0.9), vec4(59, 17, 8.5, 1.1),     // Serenitatis, Crisium
    vec4(29, 9, 12, 1.15), vec4(38, 10, 8, 1.1),         // Tranquillitatis
    vec4(51, -4, 10, 0.95), vec4(53, -14, 6, 0.85),      // Fecunditatis
    vec4(35, -15, 5.5, 0.85), vec4(4, 13, 5, 0.95),      // Nectaris, Vaporum
    vec4(-8, 10, 6, 0.8), vec4(-15, -21, 11, 0.85),      // Aestuum, Nubium
    vec4(-39, -24, 6.5, 1.05), vec4(-23, -8, 9, 0.85),   // Humorum, Cognitum
    vec4(-56, 20, 18, 1), vec4(-44, 0, 14, 1),           // Procellarum
    vec4(-56, 42, 11, 0.8), vec4(-28, 8, 11, 0.75),      // Roris, Insularum
    vec4(-24, 59, 5, 0.65), vec4(-2, 58, 4.5, 0.65),     // Frigoris
    vec4(20, 56, 5, 0.6), vec4(-68, -5, 3, 1.1));        // Frigoris, Grimaldi

// Tycho, Copernicus, Kepler, Aristarchus and Stevinus: the third number is how far their rays run.
const vec3 RAYED[5] = vec3[](vec3(-11, -43, 42), vec3(-20, 10, 15), vec3(-38, 8, 9),
                             vec3(-47, 24, 6), vec3(54, -32, 17));

vec3 point_at(vec2 place_deg) {
  vec2 angle = radians(place_deg);
  return vec3(sin(angle.x) * cos(angle.y), sin(angle.y), cos(angle.x) * cos(angle.y));
}

// 0 in the highlands and about 1 in the maria.
float maria_at(vec3 point, float blur, float rough) {
  float depth = 0.0;
  float darkness = 0.0;
  for (int i = 0; i < MARIA.length(); ++i) {
    vec3 offset = (point - point_at(MARIA[i].xy)) / radians(MARIA[i].z);
    float inside = exp2(-dot(offset, offset) * 1.6);
    depth += inside;
    darkness += inside * MARIA[i].w;
  }
  float shore = 0.22 + 2.0 * blur;
  return smooth_ramp(-shore, shore, depth * (1.0 + 0.9 * rough) - 0.37) * darkness /
         max(depth, 1e-6);
}

float rays(vec3 point, float blur) {
  float bright = 0.0;
  for (int i = 0; i < RAYED.length(); ++i) {
    vec3 offset = point - point_at(RAYED[i].xy);
    float away = max(length(offset), 1e-4);
    float reach = radians(RAYED[i].z);
    float streak = solid_noise(offset / away * 5.0, uint(i)) * octave_weight(5.0 * blur / away);
    bright += square(ramp(1.3 * reach, 0.0, away)) * (0.12 + 0.55 * max(streak, 0.0)) +
              0.3 * exp(-square(away) / (0.0007 + blur * blur)) * 0.0007 / (0.0007 + blur * blur);
  }
  return bright;
}

// The Lommel-Seeliger law, by which a full moon is evenly bright, with a little of Lambert's.
float shading(vec3 point, vec3 slope, vec3 sunlight) {
  float level = dot(point, sunlight);
  float incidence = max(level - dot(slope, sunlight), 0.0) * smooth_ramp(-0.06, 0.06, level);
  return 1.5 * incidence / (incidence + point.z + 0.12) + 0.3 * incidence;
}

// `at` runs to 1 at the limb, and a pixel is `blur` of that wide.
vec3 surface(vec2 at, float blur) {
  float spread = min(0.6 * blur, 1.0);
  at *= min(1.0, (1.0 - spread) / max(length(at), 1e-6));
  vec3 point = vec3(at, safe_sqrt(1.0 - dot(at, at)));
  float ground_blur = blur / sqrt(max(point.z, 0.1));
  float rough = fractal_noise(point * 5.0, 5.0 * ground_blur, 7, 0.68, 3u);
  float maria = maria_at(point, ground_blur, rough);
  Relief relief = craters(point, ground_blur, 1.1 - 0.85 * min(maria, 1.0), 11u);
  vec3 albedo = mix(vec3(0.66, 0.64, 0.6), vec3(0.215, 0.22, 0.235), maria) * (1.0 - 0.27 * rough) +
                rays(point, ground_blur) * 0.6 + 0.16 * relief.freshness;
  vec3 slope = 0.3 * (relief.slope - point * dot(relief.slope, point));

  // Several points, since a crescent may be thinner than a pixel.
  float lit = 0.0;
  for (float i = 0.5; i < 24.0; ++i) {
    vec2 near = at + spread * sqrt(i / 24.0) * vec2(cos(2.39996 * i), sin(2.39996 * i));
    lit += shading(vec3(near, safe_sqrt(1.0 - dot(near, near))), slope, u_layer.sunlight);
  }
  return albedo * (lit / 24.0 + u_layer.earthshine * vec3(0.7, 0.9, 1.3));
}

void main() {
  out_radiance = vec4(surface(2.0 * gl_FragCoord.xy / u_side - 1.0, 2.0 / u_side), 1.0);
}
