// What lies around a point of a deck, as far as light is concerned.
#include "cloud/scatter.glsl"
#include "layers/cloud_volume/field.glsl"

struct CloudVolumeSurroundings {
  float sunward;       // The optical depth toward the light.
  float soft_sunward;  // The same as diffuse light meets it, with the surface blurred.
  vec3 open;           // Diffuse transmittances: up, down, and through the cloud round about.
  float sunk;          // From -1 on a lobe's tip to 1 in a crease.
  float solidity;      // From 0 in a wisp to 1 under a crisp surface.
};

CloudVolumeSurroundings cloud_volume_surroundings(CloudVolume layer, vec3 point_m, float pixel_m) {
  vec2 detail = cloud_volume_detail(layer, pixel_m);
  vec2 shape = cloud_volume_shape(layer, point_m);
  float last_m = cloud_volume_field(layer, point_m, shape, detail);
  float edge_m = cloud_volume_edge_m(layer, shape.y, pixel_m);
  vec2 per_edge = 1.0 / vec2(edge_m, edge_m + 0.35 * layer.lobe_m);
  float solidity = saturate(last_m * per_edge.x);
  float sunk = clamp((shape.x - last_m) * 4.5 / layer.lobe_m, -1.0, 1.0);
  float along_m = 0.0;
  float stride_m = 0.05 * layer.lobe_m;
  vec2 depth = vec2(0);
  for (int i = 0; i < 3; ++i) {
    along_m += stride_m;
    vec3 at_m = point_m + layer.to_light * along_m;
    float field_m = cloud_volume_field(layer, at_m, cloud_volume_shape(layer, at_m), detail);
    vec2 from = last_m * per_edge + vec2(0, 0.4);
    vec2 to = field_m * per_edge + vec2(0, 0.4);
    depth += stride_m * vec2(cloud_volume_mean_density(from.x, to.x), cloud_volume_mean_density(from.y, to.y));
    last_m = field_m;
    stride_m *= 3.2;
  }
  vec3 beyond = (point_m + layer.to_light * along_m * 1.2) * layer.per_box_m;
  depth = depth * layer.extinction_per_m + cloud_depth_for(textureLod(layer.light, beyond, 0.0).x);
  return CloudVolumeSurroundings(depth.x, depth.y, textureLod(layer.light, point_m * layer.per_box_m, 0.0).yzw, sunk, solidity);
}
