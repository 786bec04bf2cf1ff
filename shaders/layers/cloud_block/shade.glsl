// The optical depth from each voxel to the key light.
#include "cloud/texel.glsl"
#include "layers/cloud_block/field.glsl"

out vec4 out_depth;

void main() {
  vec3 start = cloud_block_at(u_layer, texel_uvw());
  float end = cloud_block_span(u_layer, start, u_layer.toward_light).y;
  float depth = 0.0;
  float along = 0.0;
  float step = 0.0;
  float gap = 0.0;
  for (int i = 0; i < 200 && along < end && depth < 200.0; ++i) {
    along += step;
    vec3 at = start + u_layer.toward_light * along;
    float next_gap = cloud_block_coarse_gap(u_layer, at);
    // Nothing reads a voxel that is this far from any cloud.
    if (i == 0 && next_gap > CLOUD_BLOCK_REACH + 2.0) break;
    CloudBlockSkin skin = cloud_block_skin(u_layer, at);
    next_gap -= cloud_block_bulge(u_layer, at, next_gap, skin, 1, vec2(0));
    depth += skin.extinction * step * cloud_block_mean_density(gap, next_gap, skin.edge);
    gap = next_gap;
    step = max(0.8 * abs(gap), 0.5 + 0.07 * along);
  }
  // Roots blend across the edge of a shadow better than depths do.
  out_depth = vec4(safe_sqrt(depth));
}
