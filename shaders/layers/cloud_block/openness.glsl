// For each cell: the shares of the sky's and of the ground's light that reach it, the optical depth
// of the cloud round about, and how much of its view is other cloud that gives light back.
#include "cloud/scatter.glsl"
#include "cloud/texel.glsl"
#include "layers/cloud_block/field.glsl"

uniform vec3 u_up;
out vec4 out_openness;

void main() {
  const int directions = 14;
  const float golden_angle = 2.39996323;
  vec3 start = cloud_block_at(u_layer, texel_uvw());
  float extinction = cloud_block_skin(u_layer, start).extinction;
  vec3 sum = vec3(0);
  int needed = cloud_block_coarse_gap(u_layer, start) < CLOUD_BLOCK_REACH + 1.8 ? directions : 0;
  for (int i = 0; i < needed; ++i) {
    float sine = (2.0 * float(i) + 1.0) / float(directions) - 1.0;
    vec3 toward = vec3(cos(golden_angle * float(i)), 0.0, sin(golden_angle * float(i))) * sqrt(1.0 - sine * sine);
    toward.y = sine;
    float end = min(cloud_block_span(u_layer, start, toward).y, 40.0);
    float depth = 0.0;
    for (float along = 0.0, step = 1.0; along < end; along += step, step *= 1.55) {
      // Each sample stands for a cone's whole width.
      float gap = cloud_block_coarse_gap(u_layer, start + toward * (along + 0.5 * step));
      depth += extinction * min(step, end - along) * saturate(0.4 - gap / (0.5 + 0.6 * step));
    }
    float skyward = saturate(0.5 + 1.5 * dot(toward, u_up));
    sum += vec3(vec2(skyward, 1.0 - skyward) * cloud_diffuse_transmittance(depth * u_layer.absorption), depth);
  }
  sum /= float(directions);
  // White cloud gives back all the light that it takes, so its two shares sum to 1.
  float returned = pow(sum.x + sum.y + 1e-6, -1.0 / u_layer.absorption);
  out_openness = vec4(sum.xy * returned, 2.0 * sum.z, square(saturate(1.0 - sum.x - sum.y) / u_layer.absorption));
}
