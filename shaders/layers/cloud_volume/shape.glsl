// Raises the tops into a volume: roughly, metres inside the cloud's surface, and wispiness.
#include "cloud/texel.glsl"
#include "common/math.glsl"

uniform sampler2D u_tops;
uniform sampler3D u_noise;
uniform vec4 u_copies[2];  // Offset, phase of the updraught, weight.
uniform int u_copy_count;
uniform vec2 u_repeats;  // Of the noise, along the tile and up it.
uniform float u_thickness_m;
uniform float u_lobe_m;
uniform float u_turret_m;
uniform vec3 u_profile;  // Belly, anvil, wispiness.
out vec4 out_shape;

void main() {
  vec3 uvw = texel_uvw();
  float height_m = (1.1 * uvw.z - 0.1) * u_thickness_m;
  vec4 tops = texelFetch(u_tops, ivec2(gl_FragCoord.xy), 0);
  vec2 turrets = vec2(0);
  for (int i = 0; i < u_copy_count; ++i) {
    vec4 copy = u_copies[i];
    // The weather shifts the noise up and down, which hides its period.
    vec3 at = vec3((uvw.xy + copy.xy) * u_repeats.x, uvw.z * u_repeats.y - copy.z + 0.015 * tops.z);
    turrets += copy.w * textureLod(u_noise, at, 0.0).xy;
  }

  float belly = 0.45 * u_profile.x;
  float waist_m = belly * u_thickness_m + 0.3 * u_lobe_m * (1.0 - u_profile.x);
  float top_m = (waist_m + tops.x * (1.0 - belly) - max(height_m, waist_m)) * tops.y;
  top_m += u_turret_m * turrets.x * mix(0.6, 1.2, ramp(0.0, 2.0 * u_lobe_m, height_m));
  float base_m = height_m - belly * (u_thickness_m - max(tops.x, 0.0)) + 0.15 * u_turret_m * turrets.y;
  float blend_m = 0.3 * u_lobe_m;
  float field_m = min(top_m, base_m) - 0.25 * square(max(blend_m - abs(top_m - base_m), 0.0)) / blend_m;

  float wispiness = max(smooth_ramp(1.1 * u_lobe_m, 0.0, base_m + 0.6 * u_turret_m * turrets.y), u_profile.z);
  out_shape = vec4(field_m, wispiness, 0, 0);
}
