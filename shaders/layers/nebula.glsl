// A march through a shell of gas and dust around the viewer. The volume holds its large forms and
// their light; two reads of tiled noise add the rest.
#include "layers/nebula/shell.glsl"
#include "space/palette.glsl"

// The mean of smoothstep(0, 1, x) as x runs evenly between two values. Steps are integrated like
// this, not sampled, so that a surface thinner than a step leaves no slices.
float nebula_mean_cover(float from, float to) {
  vec2 x = vec2(from, abs(to - from) < 0.01 ? from + 0.01 : to);
  vec2 t = clamp(x, 0.0, 1.0);
  vec2 integral = t * t * t * (1.0 - 0.5 * t) + max(x - 1.0, 0.0);
  return (integral.y - integral.x) / (x.y - x.x);
}

// Likewise for a thin sheet at x = 0, which is brightest where a ray grazes it.
float nebula_mean_sheet(float from, float to) {
  vec2 x = vec2(from, abs(to - from) < 0.02 ? from + 0.02 : to);
  vec2 integral = x * inversesqrt(1.0 + x * x);
  return (integral.y - integral.x) / (x.y - x.x);
}

// The hot stars that light the gas. They lie at the middle of the shell.
vec3 nebula_stars(Nebula layer, vec3 direction, float width_rad) {
  float blur = square(0.58 * width_rad) + 1e-7;
  float nearest = 4.0;
  for (int i = 0; i < layer.sources.length(); ++i) {
    vec3 offset = direction - layer.sources[i].xyz;
    nearest = min(nearest, dot(offset, offset));
  }
  vec3 variance = blur + square(layer.size) * vec3(0, 1.2e-5, 3e-4);
  return mix(layer.palette[0], vec3(1), 0.6) *
         dot(exp(-0.5 * nearest / variance) / variance, vec3(1.5e-5, 1e-5, 3e-5));
}

Sample draw_nebula(Nebula layer, Ray ray) {
  vec3 direction = layer.to_local * ray.direction;
  int steps = -direction.z > layer.edge_cosine ? layer.steps : 0;
  float blur = ray.width_rad / layer.size * layer.frequency;
  vec2 sharpness = clamp(1.3 - blur * vec2(14, 110), 0.0, 1.0);
  float per_step = 1.0 / float(layer.steps);

  vec3 volume_from = (direction * layer.inner_radius - layer.box_from) * layer.per_box;
  vec3 volume_span = direction * (1.0 - layer.inner_radius) * layer.per_box;
  vec3 grain = direction * layer.frequency / layer.size;
  vec3 fine_grain = OCTAVE_TURN * grain * 7.3;
  float thickness = 34.0 * layer.density * layer.dust * per_step;
  float weight = per_step * layer.density;
  float hues = layer.hues;

  Hues light = NO_HUES;
  float clear = 1.0;
  float clear_to_middle = 1.0;
  vec2 before = vec2(-4.0, 0.0);
  for (int i = 0; i <= steps && clear > 0.002; ++i) {
    float depth = float(i) * per_step;
    vec4 volume = textureLod(layer.volume, volume_from + volume_span * depth, 0.0);
    vec3 swirl = vec3(volume.x, volume.w, volume.x - volume.w);
    float coarse = textureLod(layer.noise, grain * 2.2 + depth * vec3(0.31, 0.5, 0.42) + 0.2 * swirl, 0.0).r;
    float fine = textureLod(layer.noise, fine_grain * 2.2 + depth * vec3(1.7, 1.1, 1.4) + 0.6 * swirl + coarse * vec3(0.7, -0.6, 0.5), 0.0).r;
    fine *= sharpness.y;
    float detail = coarse * sharpness.x + 0.33 * fine;

    vec2 now = vec2((volume.x + 0.48 * detail) * 6.0, (volume.w + 0.1 * detail) * 110.0);
    float dust = nebula_mean_cover(before.x, now.x);
    float front = nebula_mean_sheet(5.0 * before.x - 0.5, 5.0 * now.x - 0.5);
    float veil = nebula_mean_sheet(before.y, now.y);
    before = now;

    // What stands out from a cloud catches more light than what is sunk in it.
    float lit = volume.y;
    float relief = square(max(1.0 + 1.1 * detail + 0.8 * fine, 0.0));
    float gas = volume.z * (1.0 - dust) * square(max(1.0 + 1.3 * detail, 0.0));
    float passed = exp(-(dust + 0.035 * gas) * thickness);
    vec2 emitted = vec2(lit * (gas * 1.25 + volume.z * veil * relief * 6.0 * layer.filaments),
                        (front * 11.0 + 1.0 * dust) * (lit + 0.003) * relief);
    emitted *= weight * clear * (0.5 + 0.5 * passed) * float(i > 0);
    float hue = 1.0 / (1.0 + 4.6 * lit);
    vec2 hue_steps = vec2(0.08 + 0.62 * hue * (1.0 + 0.4 * hue * hue) + 0.1 * detail, 0.52 + 0.5 * hue) * hues;
    add_hue(light, hue_steps.x, emitted.x);
    add_hue(light, hue_steps.y, emitted.y);
    clear *= i > 0 ? passed : 1.0;
    clear_to_middle = depth <= 0.5 ? clear : clear_to_middle;
  }

  // Colours that lie one behind another add up toward grey; photographs are printed to undo that.
  vec3 radiance = mixed_color(layer.palette, light);
  radiance *= mix(vec3(1), radiance / max(largest(radiance), 1e-9), 0.5 * ramp(1.5, 0.1, largest(radiance)));
  // The cores are eased toward white, one channel after another as on film.
  radiance *= 1.15 * inversesqrt(1.0 + 1.3 * radiance * radiance);
  radiance += nebula_stars(layer, direction, ray.width_rad) * clear_to_middle * layer.density;
  vec3 transmittance = vec3(max(clear - 0.002, 0.0) / 0.998);
  return through(air_to_space(ray), Sample(radiance * layer.brightness, transmittance, FAR_M));
}
