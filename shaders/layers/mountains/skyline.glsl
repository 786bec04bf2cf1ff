// Walks outward over a range, one azimuth to an invocation, and stores the highest sight line so far.
#include "layers/mountains/terrain.glsl"

layout(local_size_x = 64) in;
layout(r32f) writeonly uniform image2DArray u_skyline;

void main() {
  ivec3 size = imageSize(u_skyline);
  ivec3 column = ivec3(gl_GlobalInvocationID);
  vec4 ring = u_layer.rings[column.z];
  vec2 bearing = mountains_bearing((float(column.x) + 0.5) / float(size.x));
  float highest = -1e9;
  for (int row = 0; row < size.y; ++row) {
    // Three probes to a row, so that no sharp ridge falls between them.
    for (int probe = row == 0 ? 2 : 0; probe < 3; ++probe) {
      float across = 0.75 * (float(row) + float(probe - 2) / 3.0) / float(size.y - 1);
      float radius_m = mix(ring.x, ring.y, across);
      float height_m = mountains_terrain(u_layer.relief, ring, bearing * radius_m).x;
      highest = max(highest, (height_m - MOUNTAINS_EYE_M) / radius_m);
    }
    imageStore(u_skyline, ivec3(column.x, row, column.z), vec4(highest));
  }
}
