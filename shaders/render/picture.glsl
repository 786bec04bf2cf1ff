// The last pass over a tile. The renderer supplies draw_layers() before this.
#include "render/display.glsl"

uniform ivec2 u_tile_origin;
noperspective in vec2 v_texel;
out vec4 out_color;

void main() {
  Ray ray = view_ray(u_tile_origin + ivec2(v_texel));
  Stack stack = EMPTY_STACK;
  if (is_in_view(ray)) stack = draw_layers(ray);
  out_color = displayed(stack.radiance, saturate(1.0 - mean(stack.transmittance)), ray.pixel);
}
