// Adds to the forms, in y, the light that reaches each voxel from the sources through the dust.
#include "layers/nebula/shell.glsl"

uniform int u_slice;
uniform sampler3D u_forms;
layout(location = 0) out vec4 out_volume;

const float SHADOW_STEPS = 14.0;

float irradiance_from(int source, vec3 position) {
  vec3 offset = (position - nebula_source_position(u_layer, source)) / u_layer.size;
  float away = dot(offset, offset) / u_layer.sources[source].w;
  return 2.2 / (1.0 + away / 0.018) * square(max(1.0 - away / 1.3, 0.0));
}

void main() {
  vec3 position = nebula_voxel_position(u_layer, vec3(gl_FragCoord.xy, float(u_slice) + 0.5));
  out_volume = texelFetch(u_forms, ivec3(gl_FragCoord.xy, u_slice), 0);
  vec3 from = (position - u_layer.box_from) * u_layer.per_box;
  // A faint glow from the rest of the galaxy.
  out_volume.y = 0.016;
  for (int source = 0; source < u_layer.sources.length(); ++source) {
    float irradiance = irradiance_from(source, position);
    vec3 path = nebula_source_position(u_layer, source) - position;
    float depth = 0.0;
    // Steps grow with distance, so that a cloud's own far side is shaded sharply.
    for (float i = 0.5; i < SHADOW_STEPS && irradiance * out_volume.z > 0.0; ++i) {
      float dust =
          textureLod(u_forms, from + path * u_layer.per_box * square(i / SHADOW_STEPS), 0.0).x;
      depth += smooth_ramp(-0.04, 0.14, dust) * 2.0 * i / square(SHADOW_STEPS);
    }
    depth *= length(path) / u_layer.size * u_layer.frequency * u_layer.dust;
    out_volume.y += irradiance * (0.8 * exp(-45.0 * depth) + 0.2 * exp(-6.0 * depth));
  }
}
