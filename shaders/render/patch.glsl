// A pass before the last, over a part of the view. The renderer supplies draw_layers() before this.
uniform ivec2 u_origin;
uniform int u_height;
uniform vec4 u_cap;  // Its axis, and the chord to its rim.

layout(location = 0) out vec4 out_color;
layout(location = 1) out float out_nearness_per_m;

void main() {
  Ray ray = view_ray(u_origin + patch_pixel(ivec2(gl_FragCoord.xy), u_height));
  // Testing each pixel keeps the result the same wherever the patch ends.
  Stack stack = EMPTY_STACK;
  if (distance(ray.direction, u_cap.xyz) <= u_cap.w) stack = draw_layers(ray);
  out_color = vec4(stack.radiance, mean(stack.transmittance));
  out_nearness_per_m = stack.nearness_per_m;
}
