// The irradiance of each record of a StarIndex at this instant. w is 0 on the last of a cell.
#include "layers/stars/band_map.glsl"

uniform sampler2D u_irradiances;
layout(location = 0) out vec4 out_light;

void main() {
  ivec2 texel = ivec2(gl_FragCoord.xy);
  vec3 direction = texelFetch(u_layer.places, texel, 0).xyz;
  vec4 record = texelFetch(u_irradiances, texel, 0);
  int flags = int(record.w);
  vec3 light = max(mix(vec3(luminance(record.rgb)), record.rgb, u_layer.saturation), 0.0);

  vec3 waves = sin(u_layer.twinkle_angles + TAU * fract(direction * 4096.0));
  light *= 1.0 + u_layer.twinkle * dot(waves, vec3(0.4, 0.35, 0.25));
  light *= stars_haze(dot(direction, u_layer.up), u_layer.haze);
  float clearness = textureLod(u_layer.band, band_map_at(direction), 0.0).a;
  light *= (flags & 1) == 1 ? u_layer.band_gain * clearness : u_layer.brightness;
  out_light = vec4(light, float(flags < 2));
}
