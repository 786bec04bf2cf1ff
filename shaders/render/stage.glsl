// One pass over a tile. The renderer supplies draw_layers() before this, and sets the macros.
uniform ivec2 u_tile_origin;
uniform sampler2D u_behind_radiance;
uniform sampler2D u_behind_transmittance;

layout(location = 0) out vec4 out_color;
#ifndef LAST_STAGE
layout(location = 1) out vec4 out_transmittance;
#endif

void main() {
  ivec2 texel = ivec2(gl_FragCoord.xy);
  Ray ray = view_ray(u_tile_origin + texel);
  Stack stack = EMPTY_STACK;
  if (is_in_view(ray)) {
#ifdef FIRST_STAGE
    stack = draw_layers(ray);
#else
    vec4 earlier = texelFetch(u_behind_radiance, texel, 0);
    Stack behind = Stack(earlier.rgb, texelFetch(u_behind_transmittance, texel, 0).rgb, earlier.a);
    ray.end_m = 1.0 / max(behind.nearness_per_m, 1.0 / FAR_M);
    stack = over(draw_layers(ray), behind);
#endif
  }
#ifdef LAST_STAGE
  out_color = displayed(stack.radiance, saturate(1.0 - mean(stack.transmittance)), ray.pixel);
#else
  out_color = vec4(stack.radiance, stack.nearness_per_m);
  out_transmittance = vec4(stack.transmittance, 0.0);
#endif
}
