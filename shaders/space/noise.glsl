// Noise for things on the sky's sphere. It never repeats and reads no texture, so it has no seams
// and holds up under any zoom.
#include "common/math.glsl"

// A turn that lines up no lattice axis with another, for the step from one octave to the next.
const mat3 OCTAVE_TURN = mat3(0.0, 0.8, 0.6, -0.8, 0.36, -0.48, -0.6, -0.48, 0.64);

vec4 lattice_corner(uint key, vec3 offset) {
  uint bits = (key ^ (key >> 15u)) * 0x2c1b3c6du;
  vec3 slope = vec3(ivec3(bits, bits << 9u, bits << 18u));
  return vec4(slope, dot(slope, offset));
}

// Blends along one axis. The blend's own change is part of the gradient.
vec4 lattice_blend(vec4 low, vec4 high, int axis, vec3 eased, vec3 easing) {
  vec4 blend = low + (high - low) * eased[axis];
  blend[axis] += (high.w - low.w) * easing[axis];
  return blend;
}

// Perlin's gradient noise in w, with mean 0 and standard deviation 0.27, and its gradient in xyz.
vec4 sloped_noise(vec3 at, uint seed) {
  const uvec3 primes = uvec3(0x8da6b343u, 0xd8163841u, 0xcb1ab31fu);
  vec3 cell = floor(at);
  vec3 a = at - cell;
  vec3 b = a - 1.0;
  uvec3 low = uvec3(ivec3(cell)) * primes + uvec3(seed, 0, 0);
  uvec3 high = low + primes;
  vec3 eased = a * a * a * (a * (6.0 * a - 15.0) + 10.0);
  vec3 easing = 30.0 * a * a * b * b;
#define EDGE(key, y, z)                                         \
  lattice_blend(lattice_corner(low.x ^ (key), vec3(a.x, y, z)), \
                lattice_corner(high.x ^ (key), vec3(b.x, y, z)), 0, eased, easing)
  vec4 near = lattice_blend(EDGE(low.y ^ low.z, a.y, a.z), EDGE(high.y ^ low.z, b.y, a.z), 1, eased,
                            easing);
  vec4 far = lattice_blend(EDGE(low.y ^ high.z, a.y, b.z), EDGE(high.y ^ high.z, b.y, b.z), 1,
                           eased, easing);
#undef EDGE
  return lattice_blend(near, far, 2, eased, easing) * (1.7 / 2147483648.0);
}

float solid_noise(vec3 at, uint seed) { return sloped_noise(at, seed).w; }

vec3 solid_noise3(vec3 at, uint seed) {
  return vec3(solid_noise(at, seed), solid_noise(at.yzx + 0.37, seed + 0x3c6ef372u),
              solid_noise(at.zxy + 0.71, seed + 0x78dde6e4u));
}

// How much of an octave survives a pixel that is `blur` of its cells wide.
float octave_weight(float blur) { return saturate(2.0 - 3.0 * blur); }

// Octaves, each `gain` times the last, until they are finer than a pixel that is `blur` wide.
float fractal_noise(vec3 at, float blur, int octaves, float gain, uint seed) {
  float sum = 0.0;
  float amplitude = 1.0;
  for (int octave = 0; octave < octaves && blur < 0.667; ++octave) {
    sum += amplitude * octave_weight(blur) * solid_noise(at, seed);
    at = OCTAVE_TURN * at * 2.13 + 0.43;
    blur *= 2.13;
    amplitude *= gain;
  }
  return sum;
}
