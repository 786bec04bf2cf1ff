// Cuts the bubbles off at the base, roughens them, and says where they are wispy.
#include "cloud/texel.glsl"
#include "common/math.glsl"

uniform sampler3D u_bubbles;
uniform sampler3D u_noise;
uniform vec4 u_copies[2];  // Offset, phase of the updraught, weight.
uniform int u_copy_count;
uniform vec2 u_repeats;    // Of the noise, along the tile and up it.
uniform vec2 u_heights_m;  // Of the floor above the base, and of the whole volume.
uniform float u_lobe_m;
uniform float u_flatness;
uniform float u_wispiness;
out vec4 out_shape;

void main() {
  vec3 uvw = texel_uvw();
  vec2 noise = vec2(0);
  for (int i = 0; i < u_copy_count; ++i) {
    vec4 copy = u_copies[i];
    // Each repeat is shifted up by a quarter, which hides the period.
    vec2 level = (uvw.xy + copy.xy) * u_repeats.x;
    noise += copy.w * textureLod(u_noise, vec3(level, uvw.z * u_repeats.y - copy.z + dot(level, vec2(2, 3)) / u_repeats.x), 0.0).xy;
  }
  // In lobes.
  float height = (u_heights_m.x + uvw.z * u_heights_m.y) / u_lobe_m + 0.04 * noise.x;
  float bubbles = texelFetch(u_bubbles, ivec3(gl_FragCoord.xy, u_slice), 0).x / u_lobe_m;
  // Rising tops are crisp. Bases, hollows and small clouds are evaporating.
  float wispiness = max(smooth_ramp(0.85, 0.05, ramp(-0.3, 2.0, height) + 0.14 * noise.x), u_wispiness);
  bubbles += mix(0.07, 0.2, wispiness) * noise.y;
  // Where the field is steep, detail moves the surface little: the base stays flat.
  float base = height + u_flatness * max(1.2 * height, -0.15);
  float field = min(bubbles, base) - 1.25 * square(max(0.2 - abs(bubbles - base), 0.0));
  out_shape = vec4(field * u_lobe_m, wispiness, 0, 0);
}
