// An impostor: what the march gathers from a snapped place.
#include "layers/cloud_block/march.glsl"

uniform vec2 u_size;
uniform float u_pixel_rad;
layout(location = 0) out vec4 out_light;
layout(location = 1) out vec4 out_distance;

void main() {
  vec2 tangents = u_layer.picture_bounds.xy + u_layer.picture_bounds.zw * gl_FragCoord.xy / u_size;
  vec3 direction = normalize(u_layer.picture_axes * vec3(tangents, 1.0));
  CloudBlockSeen seen = cloud_block_march(u_layer, u_layer.picture_eye, direction, u_pixel_rad);
  out_light = seen.light;
  out_distance = vec4(seen.distance);
}
