// The display steps alone, for pixels that are already exposed.
#include "render/display.glsl"

uniform ivec2 u_tile_origin;
uniform sampler2D u_linear;
out vec4 out_color;

void main() {
  ivec2 texel = ivec2(gl_FragCoord.xy);
  vec4 linear = texelFetch(u_linear, texel, 0);
  out_color = displayed(linear.rgb, linear.a, u_tile_origin + texel);
}
