#include "space/noise.glsl"

// Where a voxel of the volume lies. The shell's outer radius is 1, and its centre looks along -z.
vec3 nebula_voxel_position(Nebula layer, vec3 voxel) {
  return layer.box_from + voxel / (layer.voxels * layer.per_box);
}

// A source is a direction and a strength. All lie at the middle of the shell.
vec3 nebula_source_position(Nebula layer, int source) {
  return layer.sources[source].xyz * (0.5 + 0.5 * layer.inner_radius);
}

// 0 at the heart and 1 at the edge of the region. The whole sky has no edge, and gives 0.
float nebula_outward(Nebula layer, vec3 direction) {
  return layer.per_edge * square(distance(direction, vec3(0, 0, -1)));
}
