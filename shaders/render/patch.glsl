// One confined layer over a part of the view. The renderer supplies draw_layer() before this.
uniform ivec2 u_origin;
uniform vec4 u_cap;  // Its axis, and the chord to its rim.

layout(location = 0) out vec4 out_color;
layout(location = 1) out float out_distance_m;

void main() {
  Ray ray = view_ray(u_origin + ivec2(gl_FragCoord.xy));
  // Testing each pixel keeps the result the same wherever the patch ends.
  Sample seen = CLEAR;
  if (distance(ray.direction, u_cap.xyz) <= u_cap.w) seen = draw_layer(ray);
  out_color = vec4(seen.radiance, seen.transmittance.g);
  out_distance_m = seen.distance_m;
}
