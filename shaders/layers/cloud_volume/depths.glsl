// The first pass of a deck's light: a short stretch toward the light, and the column up and down.
#include "cloud/scatter.glsl"
#include "cloud/texel.glsl"

uniform sampler3D u_shape;
uniform vec3 u_shape_texels;
uniform vec3 u_step;
uniform float u_step_depth;    // The optical depth of a step through solid cloud,
uniform float u_column_depth;  // and of the whole volume's height.
uniform float u_per_lobe_m;
out vec4 out_depths;

// The mean over the detail that the voxels lack.
float density(vec2 shape) {
  return smooth_ramp(-0.15 + 0.15 * shape.y, 0.2 + 0.7 * shape.y, shape.x * u_per_lobe_m);
}

void main() {
  vec3 uvw = texel_uvw();
  float sunward = 0.0;
  for (int i = 0; i < 3; ++i) {
    vec3 at = uvw + u_step * float(2 * i + 1);
    sunward += abs(at.z - 0.5) < 0.5 ? density(textureLod(u_shape, at, 0.0).xy) : 0.0;
  }
  vec3 texel = uvw * u_shape_texels;
  float above = 0.0;
  float below = 0.0;
  for (int i = 0; i < 8; ++i) {
    above += density(
        texelFetch(u_shape, ivec3(texel.xy, mix(texel.z, u_shape_texels.z, (float(i) + 0.5) / 8.0)),
                   0)
            .xy);
  }
  for (int i = 0; i < 4; ++i) {
    below += density(texelFetch(u_shape, ivec3(texel.xy, texel.z * (float(i) + 0.5) / 4.0), 0).xy);
  }
  above *= u_column_depth * (1.0 - uvw.z) / 8.0;
  below *= u_column_depth * uvw.z / 4.0;
  out_depths = vec4(2.0 * u_step_depth * sunward, cloud_diffuse_transmittance(above),
                    cloud_diffuse_transmittance(below), cloud_diffuse_transmittance(above + below));
}
