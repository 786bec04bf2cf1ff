// Layers piled up from the front.
#include "common/ray.glsl"

struct Stack {
  vec3 radiance;
  vec3 transmittance;
  float nearness_per_m;  // The mean of 1 / distance, which blends well across an edge.
};

const Stack EMPTY_STACK = Stack(vec3(0), vec3(1), 0.0);

bool is_open(Stack stack) { return largest(stack.transmittance) > 0.0; }

Sample faded(Sample seen, float opacity) {
  return Sample(seen.radiance * opacity, 1.0 - (1.0 - seen.transmittance) * opacity,
                seen.distance_m);
}

// What an earlier pass drew. Its rim stands for all that lies beyond. One transmittance is enough:
// a confined layer's is grey, and the hindmost layers' serves only for alpha.
struct Patch {
  sampler2D color;
  sampler2D nearness_per_m;
  ivec2 origin;
  ivec2 size;
};

// It is stored in the order in which llvmpipe shades, or reading it would wait on memory: strips of
// 64 columns, each with a row of texels for four rows of pixels, in blocks of 4 x 4.
ivec2 patch_texel(ivec2 at, int height) {
  return ivec2((at.x & 60) << 2 | (at.y & 3) << 2 | at.x & 3,
               (at.y >> 2) + (at.x >> 6) * ((height + 3) >> 2));
}

ivec2 patch_pixel(ivec2 texel, int height) {
  int rows = (height + 3) >> 2;
  int strip = int((float(texel.y) + 0.5) / float(rows));
  return ivec2(strip << 6 | (texel.x >> 4) << 2 | texel.x & 3,
               (texel.y - strip * rows) << 2 | (texel.x >> 2) & 3);
}

Stack read_patch(Patch drawn, Ray ray) {
  ivec2 texel = patch_texel(clamp(ray.pixel - drawn.origin, ivec2(0), drawn.size - 1), drawn.size.y);
  vec4 color = texelFetch(drawn.color, texel, 0);
  return Stack(color.rgb, vec3(color.a), texelFetch(drawn.nearness_per_m, texel, 0).r);
}

Sample as_sample(Stack stack) {
  float distance_m = (1.0 - stack.transmittance.g) / max(stack.nearness_per_m, 1e-30);
  return Sample(stack.radiance, stack.transmittance, distance_m > 0.0 ? distance_m : FAR_M);
}

Stack as_stack(Sample seen) {
  return Stack(seen.radiance, seen.transmittance,
               (1.0 - mean(seen.transmittance)) / max(seen.distance_m, 1e-3));
}

Stack over(Stack front, Stack back) {
  return Stack(front.radiance + front.transmittance * back.radiance,
               front.transmittance * back.transmittance,
               front.nearness_per_m + mean(front.transmittance) * back.nearness_per_m);
}

// Of two layers that have a place, the nearer dims the other. A tie goes to the later in the list.
// Within `spread_octaves` of each other they mingle, so no line shows where they change places.
void dim_the_farther(inout Stack earlier, float earlier_m, inout Stack later, float later_m, float spread_octaves) {
  float later_in_front = float(later_m <= earlier_m);
  if (spread_octaves > 0.0) {
    later_in_front = smooth_ramp(spread_octaves, -spread_octaves, log2((later_m + 1e-3) / (earlier_m + 1e-3)));
  }
  earlier.radiance *= mix(vec3(1), later.transmittance, later_in_front);
  later.radiance *= mix(earlier.transmittance, vec3(1), later_in_front);
}

// Joins layers that have already dimmed each other.
Stack joined(Stack a, Stack b) {
  return Stack(a.radiance + b.radiance, a.transmittance * b.transmittance,
               max(a.nearness_per_m, b.nearness_per_m));
}
