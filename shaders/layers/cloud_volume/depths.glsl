// The first pass of a deck's light: a short stretch toward the light, and the column up and down.
#include "cloud/scatter.glsl"
#include "cloud/texel.glsl"

uniform sampler3D u_shape;
uniform vec3 u_step;
uniform float u_step_depth;    // The optical depth of a step through solid cloud,
uniform float u_column_depth;  // and of the whole volume's height.
uniform float u_lobe_m;
out vec4 out_depths;

float mean_density(vec3 from, vec3 stride, int count) {
  float sum = 0.0;
  for (int i = 0; i < count; ++i) {
    vec3 uvw = from + stride * (float(i) + 0.5);
    vec2 shape = textureLod(u_shape, uvw, 0.0).xy;
    float density = smooth_ramp(-0.15, 0.2 + 0.5 * shape.y, shape.x / u_lobe_m);
    sum += abs(uvw.z - 0.5) < 0.5 ? density : 0.0;
  }
  return sum / float(count);
}

void main() {
  vec3 uvw = texel_uvw();
  float sunward = 6.0 * u_step_depth * mean_density(uvw, u_step * 1.5, 4);
  float above = u_column_depth * (1.0 - uvw.z) * mean_density(uvw, vec3(0, 0, 1.0 - uvw.z) / 8.0, 8);
  float below = u_column_depth * uvw.z * mean_density(uvw, vec3(0, 0, -uvw.z) / 4.0, 4);
  out_depths = vec4(sunward, cloud_diffuse_transmittance(above), cloud_diffuse_transmittance(below),
                    cloud_diffuse_transmittance(above + below));
}
