// Cuts the bubbles off at the base, roughens them, and says where they are wispy.
#include "cloud/texel.glsl"
#include "common/math.glsl"

uniform sampler3D u_bubbles;
uniform sampler3D u_beyond;
uniform sampler3D u_noise;
uniform vec4 u_copy;  // Offset, phase of the updraught, weight.
uniform vec4 u_loop_copy;
uniform vec2 u_repeats;    // Of the noise, along the tile and up it.
uniform vec2 u_heights_m;  // Of the floor above the base, and of the whole volume.
uniform float u_lobe_m;
uniform float u_flatness;
uniform float u_wispiness;
uniform float u_anvil;
uniform vec2 u_sheet;  // The middle and the half thickness of what closes an overcast, in lobes.
out vec4 out_shape;

vec2 noise_of(vec4 copy, vec3 uvw) {
  vec2 level = uvw.xy + copy.xy;
  // The noise climbs across the tile, which hides its period.
  float up = uvw.z * u_repeats.y - copy.z + dot(level, vec2(2, 3));
  return copy.w * textureLod(u_noise, vec3(level * u_repeats.x, up), 0.0).xy;
}

void main() {
  vec3 uvw = texel_uvw();
  vec2 noise = noise_of(u_copy, uvw);
#ifdef LOOPS
  noise += noise_of(u_loop_copy, uvw);
#endif
  // In lobes.
  float height = (u_heights_m.x + uvw.z * u_heights_m.y) / u_lobe_m + 0.04 * noise.x;
  float bubbles = (texelFetch(u_bubbles, ivec3(gl_FragCoord.xy, u_slice), 0).x +
                   textureLod(u_beyond, uvw, 0.0).x) /
                  u_lobe_m;
  // Rising tops are crisp. Bases, hollows and small clouds are evaporating.
  float wispiness =
      max(smooth_ramp(0.85, 0.05, ramp(-0.3, 1.9, height) + 0.2 * noise.x), u_wispiness);
  float icy = u_anvil * smooth_ramp(0.68, 0.8, uvw.z);
  wispiness = max(wispiness, icy);
  bubbles += icy * max(bubbles, -0.2);
  // The roughness dies out in clear air, where it would leave specks.
  bubbles += mix(0.13, 0.3, wispiness) * (1.0 - 0.5 * icy) * ramp(-0.9, -0.3, bubbles) * noise.y +
             0.16 * wispiness;
  bubbles = max(bubbles, u_sheet.y - abs(height - u_sheet.x));
  // What the detail throws clear of the surface is a shred, and no solid speck.
  wispiness = max(wispiness, 0.6 * smooth_ramp(-0.08, -0.4, bubbles));
  // Where the field is steep, detail moves the surface little: the base stays flat.
  float base = height + u_flatness * max(1.2 * height, -0.15);
  float field = min(bubbles, base) - 1.25 * square(max(0.2 - abs(bubbles - base), 0.0));
  out_shape = vec4(field * u_lobe_m, mix(wispiness, 1.55, icy), 0, 0);
}
