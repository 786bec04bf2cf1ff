// A march through a shell of gas and dust around the viewer. The volume holds its large forms and
// their light; two reads of tiled noise add the rest.
#include "common/disc.glsl"
#include "layers/nebula/shell.glsl"
#include "space/palette.glsl"

const float NEBULA_OPAQUE = 0.004;

// The mean of smoothstep(0, 1, x) as x runs evenly between two values. Steps are integrated like
// this, not sampled, so that a surface thinner than a step leaves no slices.
float nebula_mean_cover(float from, float to) {
  vec2 x = vec2(from, abs(to - from) < 0.01 ? from + 0.01 : to);
  vec2 t = clamp(x, 0.0, 1.0);
  vec2 integral = t * t * t * (1.0 - 0.5 * t) + max(x - 1.0, 0.0);
  return (integral.y - integral.x) / (x.y - x.x);
}

// Likewise for a thin sheet at x = 0, which is brightest where a ray grazes it. That contrast is
// raised, so that sheets show as threads and not as a wash.
float nebula_mean_sheet(float from, float to) {
  vec2 x = vec2(from, abs(to - from) < 0.02 ? from + 0.02 : to);
  vec2 integral = x * inversesqrt(1.0 + x * x);
  float mean_glow = (integral.y - integral.x) / (x.y - x.x);
  return mean_glow * (0.4 + 2.2 * mean_glow);
}

// The hot stars that light the gas. They lie at the middle of the shell.
vec3 nebula_stars(Nebula layer, vec3 direction, float width_rad) {
  float blur = square(POINT_SPREAD_PX * width_rad);
  float nearest = 4.0;
  for (int i = 0; i < layer.sources.length(); ++i) {
    vec3 offset = direction - layer.sources[i].xyz;
    nearest = min(nearest, dot(offset, offset));
  }
  vec3 variance = blur + square(layer.size) * vec3(1e-7, 1.2e-5, 3e-4);
  return mix(layer.palette[0], vec3(1), 0.6) * min(layer.density, 1.0) * square(layer.size) *
         dot(exp(-0.5 * nearest / variance) / variance, vec3(1.5e-5, 1e-5, 3e-5));
}

// What a step finds. `dust` is solid above 0, and a veil lies where `veil` is 0.
struct NebulaPoint {
  float dust;
  float veil;
  float gas;
  float light;
  float detail;
  float relief;  // What stands out from a cloud catches more light than what is sunk in it.
};

// `depth` runs from 0 to 1 through the shell. The noise changes slowly along it, so that few steps
// are enough. `sharpness` is what a pixel resolves of the coarse and the fine noise.
NebulaPoint nebula_at(Nebula layer, vec3 direction, float depth, vec2 sharpness) {
  vec3 position = direction * mix(layer.inner_radius, 1.0, depth);
  vec4 volume = textureLod(layer.volume, (position - layer.box_from) * layer.per_box, 0.0);
  vec3 swirl = vec3(volume.x, volume.w, volume.x - volume.w);
  vec3 at = direction * layer.tiles_per_rad;
  float coarse = textureLod(layer.noise, at + depth * vec3(0.31, 0.5, 0.42) + 0.2 * swirl, 0.0).r;
  at = OCTAVE_TURN * at * 7.3 + depth * vec3(1.7, 1.1, 1.4) + 0.6 * swirl;
  float fine = textureLod(layer.noise, at + coarse * vec3(0.55, -0.45, 0.4), 0.0).r * sharpness.y;
  float detail = coarse * sharpness.x + 0.33 * fine;
  return NebulaPoint(6.0 * (volume.x + 0.48 * detail), 55.0 * (volume.w + 0.13 * detail), volume.z,
                     volume.y, detail, square(max(1.0 + 1.1 * detail + 0.8 * fine, 0.0)));
}

// Colours that lie one behind another add up toward grey, so the faint parts are deepened, as in a
// print. The cores are eased toward white, one channel after another.
vec3 nebula_graded(vec3 radiance) {
  float peak = max(largest(radiance), 1e-9);
  radiance *= mix(vec3(1), radiance / peak, 0.5 * ramp(1.5, 0.1, peak));
  return radiance * 1.15 * inversesqrt(1.0 + 1.3 * radiance * radiance);
}

Sample draw_nebula(Nebula layer, Ray ray) {
  vec3 direction = layer.to_local * ray.direction;
  vec2 sharpness = clamp(1.3 - ray.width_rad * layer.tiles_per_rad * vec2(6, 50), 0.0, 1.0);
  float per_step = 1.0 / float(layer.steps);
  float step_density =
      layer.density * per_step * smooth_ramp(0.97, 0.75, nebula_outward(layer, direction));
  int steps = step_density > 0.0 ? layer.steps : 0;

  Hues glow = NO_HUES;
  float clear = 1.0;
  float clear_to_middle = 1.0;
  vec2 before = vec2(-4.0, 100.0);
  int i = 0;
  do {
    float depth = (float(i) + 0.7) * per_step;
    NebulaPoint here = nebula_at(layer, direction, depth, sharpness);
    float dust = nebula_mean_cover(before.x, here.dust);
    // The skin of a cloud, which the sources' light is eating away, glows brightest.
    float skin = nebula_mean_sheet(5.0 * before.x - 0.5, 5.0 * here.dust - 0.5);
    float veil = i > 0 ? nebula_mean_sheet(before.y, here.veil) : 0.0;
    before = vec2(here.dust, here.veil);

    float gas = here.gas * (1.0 - dust) * square(max(1.0 + 1.3 * here.detail, 0.0));
    float passed = exp(-34.0 * (dust + 0.035 * gas) * layer.dust * step_density);
    float seen = clear * (0.5 + 0.5 * passed) * step_density;
    float coolness = 1.0 / (1.0 + 4.6 * here.light);
    add_hue(
        glow,
        layer.hues *
            (0.08 + coolness * (0.5 + 0.45 * square(square(coolness))) + 0.1 * here.detail),
        seen * here.light * (1.25 * gas + 3.2 * layer.filaments * here.gas * veil * here.relief));
    add_hue(glow, layer.hues * (0.52 + 0.5 * coolness),
            seen * (here.light + 0.003) * (10.0 * skin + 0.6 * dust) * here.relief);
    clear *= passed;
    clear_to_middle = depth < 0.5 ? clear : clear_to_middle;
  } while (++i < steps && clear > NEBULA_OPAQUE);

  vec3 radiance = nebula_graded(mixed_color(layer.palette, glow)) +
                  nebula_stars(layer, direction, ray.width_rad) * clear_to_middle;
  vec3 transmittance = vec3(ramp(NEBULA_OPAQUE, 1.0, clear));
  return through(air_to_space(ray), Sample(radiance * layer.brightness, transmittance, FAR_M));
}
