// The direction at the middle of each square cell of the view.
#include "render/view.glsl"

uniform int u_cell_px;
out vec4 out_direction;

void main() {
  out_direction = vec4(view_ray(ivec2(gl_FragCoord.xy) * u_cell_px + u_cell_px / 2).direction, 0.0);
}
