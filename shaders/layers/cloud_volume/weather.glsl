// Where a deck is thick, seen from above: heaps of several sizes, gathered in banks. Beside it
// goes the vigour of the updraughts, which makes sheets in one place and towers in another.
#include "cloud/texel.glsl"
#include "common/tile_noise.glsl"

uniform vec4 u_copies[2];  // Offset, phase of life, weight.
uniform int u_copy_count;
uniform uint u_seed;
uniform float u_cells;
uniform vec3 u_parts;  // Banks, rolls, and each smaller octave of heaps.
out vec4 out_weather;

// Domes that swell and sink, each in its own time.
float living_heaps(vec2 uv, float cells, uint seed, float phase) {
  float highest = -1.0;
  for (int i = 0; i < 9; ++i) {
    vec2 heap = tile_heap_nearby(uv, cells, seed, i);
    float life = smooth_ramp(0.0, 0.5, abs(fract(heap.y + phase) - 0.5));
    highest = max(highest, 0.45 * life - 1.5 * heap.x);
  }
  return highest;
}

vec2 weather(vec2 uv, uint seed, float phase) {
  float vigour =
      tile_gradient_noise(uv, 4.0, seed + 20u) + 0.7 * tile_gradient_noise(uv, 9.0, seed + 21u);
  float sum = 0.0;
  vec2 bend = vec2(0);
  float cells = 3.0;
  for (uint octave = 0u; octave < 3u; ++octave) {
    vec2 banks = vec2(tile_gradient_noise(uv, cells, seed + octave),
                      tile_gradient_noise(uv, cells + 1.0, seed + 5u + octave));
    sum += u_parts.x * banks.x;
    bend += banks.yx / cells;
    cells = floor(cells * 2.4);
  }
  sum += 0.3 * u_parts.y * sin(TAU * floor(0.3 * u_cells) * (uv.x + uv.y + 0.3 * bend.x));
  uv += 0.2 * bend;
  float weight = 1.0;
  cells = u_cells;
  for (uint octave = 0u; octave < 4u && cells * 3.0 < u_texels.x; ++octave) {
    sum += weight * living_heaps(uv, cells, seed + 10u + octave, phase * float(octave + 1u));
    cells = floor(cells * 2.1);
    weight *= u_parts.z;
  }
  return vec2(sum, vigour);
}

void main() {
  vec2 sum = vec2(0);
  for (int i = 0; i < u_copy_count; ++i) {
    vec4 copy = u_copies[i];
    sum += copy.w * weather(texel_uvw().xy + copy.xy, u_seed + 100u * uint(i), copy.z);
  }
  out_weather = vec4(sum, 0, 0);
}
