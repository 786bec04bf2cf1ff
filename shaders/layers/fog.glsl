// Extinction is even up to the base and falls exponentially above it; banks lift and lower that
// profile. Heights are metres above the base, and a "level" is scale heights above the lifted base.
#include "common/paint.glsl"
#include "layers/fog/common.glsl"

// The fog above a level, in scale heights of full density.
vec2 fog_column(vec2 level) { return exp(-max(level, 0.0)) - min(level, 0.0); }

// The mean of exp(-x) between two values of x.
float fog_mean_fade(vec2 ends) {
  vec2 fades = exp(-ends);
  return abs(ends.y - ends.x) > 0.02 ? (fades.x - fades.y) / (ends.y - ends.x) : 0.5 * (fades.x + fades.y);
}

// Where a ray sinks below a height and where it rises above it again, as the planet curves away.
// They are equal if it stays above.
vec2 fog_span_below(float above_m, float sine) {
  float root = safe_sqrt(sine * sine - 2.0 * above_m / PLANET_RADIUS_M);
  float stable = sine < 0.0 ? root - sine : -root - sine - 1e-12;
  vec2 crossings = vec2(2.0 * above_m / stable, stable * PLANET_RADIUS_M);
  if (sine >= 0.0) crossings = crossings.yx;
  return root > 0.0 && crossings.y > 0.0 ? max(crossings, 0.0) : vec2(FAR_M);
}

float fog_height_m(Fog layer, float sine, float distance_m) {
  return layer.eye_m + distance_m * (sine + distance_m * (0.5 / PLANET_RADIUS_M));
}

// The level of a point, and its level as the key light finds it.
vec2 fog_levels(Fog layer, Ray ray, float distance_m) {
  float height_m = fog_height_m(layer, ray.direction.y, distance_m);
  // Far off, steps are long, and only broad banks can be told apart.
  float blur = max(ray.width_rad, layer.blur_rad);
  // They lean, or they would look like curtains.
  vec2 uv = layer.eye_uv + (ray.direction.xz * distance_m - height_m * vec2(0.5, 0.3)) * layer.uv_per_m;
  float mip = log2((distance_m + layer.near_m) * layer.uv_per_m * blur * FOG_MAP_TEXELS);
  // The same banks, five times smaller and turned, roughen the large ones.
  vec2 lifts = textureLod(layer.lifts, uv, mip).xy +
               0.38 * textureLod(layer.lifts, mat2(4, 3, -3, 4) * uv, mip + 2.3).xy;
  return height_m / layer.height_m - lifts;
}

// What a point scatters toward the eye: of the beam, before its phase function; of the beam's
// diffused light; of the sky's light; and of the horizon's. Diffuse light is that of a white slab in
// the two-stream approximation, for droplets of asymmetry 0.85.
vec4 fog_source(Fog layer, vec2 depth, float beam, float upward) {
  const float back_scatter = 0.75 * (1.0 - 0.85);
  float sunk = back_scatter * depth.x;
  float whole = max(back_scatter * layer.full_depth, sunk);
  float rising = (whole - sunk) / (1.0 + whole);
  float falling = 1.0 - sunk / (1.0 + whole);
  float diffuse = mix(rising, falling, upward);
  // Slopes that face the light take in more of it.
  float relief = 0.05 + 2.4 * (depth.x + 0.05) / (depth.x + 1.6 * depth.y + 0.13);
  return vec4(beam, (diffuse - upward * falling * beam) * relief, diffuse,
              (1.0 - diffuse) / (1.0 + whole));
}

vec3 fog_radiance(Fog layer, Ray ray, vec4 gathered, vec3 position_m) {
  vec3 up = layer.to_world[1];
  // Fog that fills the mountains' valleys may lie below altitude 0, where there is no light.
  position_m.y = max(position_m.y, -layer.eye_m - layer.base_m);
  vec3 sky = sky_light(position_m, up) / PI;
  // Thin fog takes the colour of the low sky behind it, and so meets that without a step. A steep
  // ray has no low sky behind it, and would draw the sun's glow out into a pillar.
  Ray low = ray;
  low.direction = normalize(vec3(ray.direction.x, 0.04, ray.direction.z));
  vec3 behind = mix(air_to(low, 150e3).inscatter, sky, smooth_ramp(0.03, 0.4, abs(ray.direction.y)));
  vec3 fill = gathered.z * sky + gathered.w * behind;
  vec3 radiance = mix(fill, vec3(luminance(fill)), 0.3 * layer.eases_to_white);
  for (int light = 0; light < LIGHT_COUNT; ++light) {
    vec3 toward = u_light_direction[light];
    float lobe = inversesqrt(1.4225 - 1.3 * dot(ray.direction, toward));
    float phase = 0.025 + 0.018 * lobe * lobe * lobe;
    float incidence = mix(0.04 + 0.2 * layer.eases_to_white, 1.0, max(dot(toward, up), 0.0));
    radiance += direct_light(light, position_m) * (gathered.x * phase + gathered.y * incidence / PI);
  }
  return radiance * layer.color;
}

Sample draw_fog(Fog layer, Ray ray) {
  Ray local = ray;
  local.direction = turned(layer.to_local, ray.direction);
  float sine = local.direction.y;
  vec2 span_m = fog_span_below(layer.eye_m - layer.ceiling_m, sine);
  span_m.y = min(span_m.y, min(ray.end_m, fog_span_below(layer.eye_m - layer.ground_m, sine).x));
  if (span_m.y <= span_m.x) return CLEAR;

  // Under the lowest bank, one step is enough for a sinking ray.
  float floor_m = fog_span_below(layer.eye_m - layer.floor_m, sine).x;
  float stepped_m = floor_m > 0.0 ? floor_m : FAR_M;
  // Samples lie on numbered shells around the eye. All rays share them, so none ripple.
  float shell = floor(log2(1.0 + span_m.x / layer.near_m) / layer.octaves_per_step);

  float at_m = span_m.x;
  float level = 0.0;
  vec2 column = vec2(0);
  float open = 1.0;
  vec4 gathered = vec4(0);
  float mean_m = 0.0;
  float step_m = 0.0;
  float upward = 0.5 + 0.35 * sine;
  // Light that is scattered straight on still counts as the beam.
  float beam_depth_per_column = 0.6 * layer.extinction_per_m * layer.height_m / layer.light_sine;
  int steps = 0;
  do {
    vec2 next_levels = fog_levels(layer, local, at_m + step_m);
    vec2 next_column = fog_column(next_levels);
    // Exact while the level changes evenly along the step.
    float rise = next_levels.x - level;
    float density = abs(rise) > 0.01 ? (column.x - next_column.x) / rise : exp(-max(level + 0.5 * rise, 0.0));
    float depth = layer.extinction_per_m * step_m * max(density, 0.0);
    float hidden = open * (1.0 - exp(-depth));
    // The light of a thick step comes from its near end.
    float share = inversesqrt(4.0 + depth * (1.0 + depth));
    vec2 depth_above = layer.extinction_per_m * layer.height_m * mix(column, next_column, share);
    // The beam fades too quickly for one sample, so it is integrated along the step.
    vec2 beam_depths = beam_depth_per_column * vec2(column.y, next_column.y);
    float beam = fog_mean_fade(beam_depths + vec2(0.0, depth)) / fog_mean_fade(vec2(0.0, depth));
    gathered += hidden * fog_source(layer, depth_above, beam, upward);
    mean_m += hidden * (at_m + share * step_m);
    open -= hidden;
    at_m += step_m;
    level = next_levels.x;
    column = next_column;
    bool is_over_banks = fog_height_m(layer, sine, at_m) > layer.crests_m;
    shell = is_over_banks ? 4.0 * floor(shell / 4.0) + 4.0 : shell + 1.0;
    step_m = at_m >= stepped_m ? FAR_M : layer.near_m * (exp2(shell * layer.octaves_per_step) - 1.0) - at_m;
    step_m = min(step_m, span_m.y * 1.000001 - at_m);
  } while (++steps < 1500 && at_m < span_m.y && open > 0.0005);

  float alpha = max(1.0 - open, 1e-9);
  mean_m /= alpha;
  vec3 radiance = fog_radiance(layer, ray, gathered / alpha, ray.direction * mean_m);
  radiance = eased_to_white(radiance, layer.eases_to_white);
  // Stretched to reach 0, so that not even the sun shows through where the march gave up.
  open = ramp(0.0005, 1.0, open);
  return through(air_to(ray, mean_m), Sample(radiance * (1.0 - open), vec3(open), mean_m));
}
