// A unit sphere with its pole along y, seen from `eye`.
#include "common/disc.glsl"
#include "layers/planet/surface.glsl"

// The rings' colour and optical depth, `radius` from the planet's centre and blurred over `blur`.
vec4 planet_rings_at(Planet layer, float radius, float blur) {
  float across = (radius - layer.ring_inner) * layer.per_ring_width;
  // The profile fills the middle half of its texture, so that coarse levels fade outward.
  float level = min(log2(blur * layer.per_ring_width * 1024.0), 8.0);
  return textureLod(layer.ring_profile, vec2(0.25 + 0.5 * across, 0.5), level);
}

// The share of a light that the rings let through to a point on the ground.
float planet_ring_shadow(Planet layer, vec3 point, vec3 toward, float blur) {
#ifdef PLANET_RINGS
  float rise = abs(toward.y) + 1e-4;
  float travel = -point.y * sign(toward.y) / rise;
  float depth =
      planet_rings_at(layer, length((point + toward * travel).xz), (blur + 0.003) / rise).a;
  return travel > 0.0 ? exp(-depth / max(rise, 0.25)) : 1.0;
#else
  return 1.0;
#endif
}

// Air carries light a little way round the terminator, and reddens it there.
vec3 planet_twilight(float height_of_light, float air) {
  vec3 softness = 0.015 + air * vec3(0.1, 0.075, 0.06);
  return 0.5 * (height_of_light + sqrt(height_of_light * height_of_light + softness * softness)) *
         smooth_ramp(-0.3, 0.0, height_of_light);
}

Sample planet_globe(Planet layer, Ray ray, vec3 direction, float from_centre) {
  vec3 nearest = layer.eye - direction * dot(layer.eye, direction);
  bool is_ahead = dot(layer.eye, direction) < 0.0;
  float miss = is_ahead ? length(nearest) : length(layer.eye);
  float blur = ray.width_rad * length(layer.eye);
  float covered = disc_coverage(from_centre, layer.radius, ray.width_rad);

  // A pixel on the limb takes the colour of the ground that it covers.
  float inset = min(miss, max(1.0 - 0.5 * blur, 0.7));
  float facing = sqrt(1.0 - inset * inset);
  vec3 point = nearest * (inset / max(length(nearest), 1e-6)) - direction * facing;
  float ground_blur =
      covered > 1e-7 ? blur * safe_sqrt(1.0 - facing * layer.nearness) / sqrt(facing) : 1e3;
  PlanetSurface surface = planet_surface(layer, layer.turn * point, ground_blur);
  surface.normal = surface.normal * layer.turn;

  // The air's depth along the ray: over the ground, and in the thin shell beyond the limb.
  float air = min(layer.atmosphere, 1.5);
  float shell = length(vec2(0.007, 0.6 * blur));
  float beyond = 0.9 * exp(-max(miss - 1.0, 0.0) / shell) * 0.007 / shell * float(is_ahead);
  vec2 haze = 1.0 - exp(-layer.atmosphere * vec2(0.045 / (facing * facing + 0.035), beyond));

  vec3 radiance = vec3(0);
  for (int i = 0; i < layer.lights.length(); ++i) {
    vec3 toward = layer.lights[i];
    float height = dot(point, toward);
    vec3 lit = planet_twilight(height, air) * surface.albedo *
               max(1.0 + dot(surface.normal - point, toward) / (abs(height) + 0.12), 0.0);
    float glint = exp(70.0 * (dot(point, normalize(toward - direction + 1e-6)) - 1.0));
    lit += surface.gloss * glint * saturate(4.0 * height) * vec3(0.2, 0.2, 0.19);
    float shadow = planet_ring_shadow(layer, point, toward, blur);

    float forward = 1.0 + 5.0 * pow(saturate(dot(direction, toward)), 8.0);
    vec3 sky = mix(vec3(1.0, 0.4, 0.16) * luminance(layer.air_color), layer.air_color,
                   smooth_ramp(-0.2, 0.12, height)) *
               smooth_ramp(-0.28, 0.45, height) * forward;
    radiance += layer.light_colors[i] *
                mix(sky * haze.y, mix(lit, sky, haze.x) * mix(shadow, 1.0, 0.04), covered);
  }
  radiance += surface.albedo * layer.night_light * covered;
  return Sample(radiance, vec3(1.0 - covered), FAR_M);
}

Sample planet_with_rings(Planet layer, Ray ray, vec3 direction, Sample globe) {
  float rise = abs(direction.y) + 1e-7;
  float travel = -layer.eye.y * sign(direction.y) / rise;
  vec3 point = layer.eye + direction * travel;
  float radius = length(point.xz) + 1e-6;
  // How the radius changes with the direction, and so across the pixel.
  vec3 outward = vec3(point.x, 0.0, point.z) / radius;
  vec3 change = (outward - vec3(0, dot(outward, direction) * sign(direction.y) / rise, 0)) *
                travel * layer.to_local;
  float blur = length(vec2(dot(change, ray.dx), dot(change, ray.dy))) + 1e-6;
  vec4 ring = travel > 0.0 ? planet_rings_at(layer, radius, blur) : vec4(0);
  float cover = 1.0 - exp(-ring.a / max(rise, 0.25));

  vec3 light = vec3(layer.night_light);
  for (int i = 0; i < layer.lights.length(); ++i) {
    vec3 toward = layer.lights[i];
    float behind = min(dot(point, toward), 0.0);
    float edge = 0.012 + ray.width_rad * travel;
    float unshaded = smooth_ramp(1.0 - edge, 1.0 + edge, length(point - toward * behind));
    // From the unlit side, only the thin parts glow.
    float side = mix(0.1 + 0.75 * exp(-1.3 * ring.a), 1.0,
                     smooth_ramp(-0.02, 0.02, toward.y * sign(layer.eye.y)));
    light += layer.light_colors[i] * unshaded * side * (0.45 + 0.55 * abs(toward.y));
  }
  vec3 radiance = ring.rgb / max(ring.a, 1e-6) * layer.ring_tint * light * cover;
  bool is_in_front = dot(point, direction) < 0.0;
  globe.radiance = is_in_front ? radiance + globe.radiance * (1.0 - cover)
                               : globe.radiance + radiance * globe.transmittance;
  globe.transmittance *= 1.0 - cover;
  return globe;
}

Sample draw_planet(Planet layer, Ray ray) {
  vec3 direction = layer.to_local * ray.direction;
  Sample planet =
      planet_globe(layer, ray, direction, chord_between(direction, -layer.eye * layer.nearness));
#ifdef PLANET_RINGS
  planet = planet_with_rings(layer, ray, direction, planet);
#endif
  return through(air_to_space(ray), planet);
}
