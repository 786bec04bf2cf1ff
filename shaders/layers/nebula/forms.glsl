// The large forms. x: dust, which is solid above 0. z: the density of gas. w: a field whose zero is
// a veil of shocked gas.
#include "layers/nebula/shell.glsl"

uniform int u_slice;
layout(location = 0) out vec4 out_forms;

void main() {
  vec3 position = nebula_voxel_position(u_layer, vec3(gl_FragCoord.xy, float(u_slice) + 0.5));
  vec3 direction = normalize(position);
  float depth = (length(position) - u_layer.inner_radius) / (1.0 - u_layer.inner_radius);
  vec3 at = position / u_layer.size * u_layer.frequency;
  vec3 bend = sloped_noise(at * 1.9, u_layer.seed).xyz;
  at += 0.07 * bend;

  // Clouds gather round the sources, whose winds hollow them out.
  float gathered = 0.0;
  float hollow = 0.0;
  for (int i = 0; i < u_layer.sources.length(); ++i) {
    vec3 offset = (position - nebula_source_position(u_layer, i)) / u_layer.size + 0.07 * bend;
    float away = dot(offset, offset) / u_layer.sources[i].w;
    gathered += exp(-away / 0.2);
    hollow += exp(-away / 0.035);
    // The hollow opens toward the viewer, or no core would show.
    vec3 aside = (direction - u_layer.sources[i].xyz) / u_layer.size + 0.1 * bend;
    hollow += 0.5 * exp(-dot(aside, aside) / (0.09 * u_layer.sources[i].w)) * ramp(0.7, 0.3, depth);
  }
  float inside = smooth_ramp(0.95, 0.35, nebula_outward(u_layer, direction));
  float within = smooth_ramp(0.0, 0.2, depth) * smooth_ramp(1.0, 0.85, depth) * inside;
  gathered = min(gathered, 1.0);

  float dust = fractal_noise(at * 3.4, 0.0, 3, 0.55, u_layer.seed + 1u);
  float veil = fractal_noise(at * 2.4 + 0.1 * bend, 0.0, 2, 0.4, u_layer.seed + 2u);
  float gas = (0.13 + gathered) * within * exp(1.3 * dust + 0.35 * bend.x);
  out_forms = vec4(dust - 0.68 + 0.6 * gathered - 0.55 * hollow - 0.9 * square(1.0 - within), 0.0,
                   gas, veil);
}
