// What lies around a point of a deck, as far as light is concerned.
#include "cloud/scatter.glsl"
#include "layers/cloud_volume/field.glsl"

struct CloudVolumeSurroundings {
  float sunward;       // The optical depth toward the light.
  float soft_sunward;  // The same as diffuse light meets it, with the surface blurred.
  vec3 open;           // Diffuse transmittances: up, down, and through the cloud round about.
  float sunk;          // From -1 on a lobe's tip to 1 in a crease.
  float pitted;        // The same for the smaller scale of detail.
  float upturned;      // From -1 under a lobe to 1 on top of it.
};

CloudVolumeSurroundings cloud_volume_surroundings(CloudVolume layer, vec3 point_m, float pixel_m) {
  vec2 detail = cloud_volume_detail(layer, pixel_m);
  vec2 shape = cloud_volume_shape(layer, point_m);
  float field_m = cloud_volume_field(layer, point_m, shape, detail);
  float coarse_m = cloud_volume_coarse_field(layer, point_m, shape, detail);
  float above_m =
      cloud_volume_coarse_field(layer, point_m + vec3(0, 0, 0.2 * layer.lobe_m), shape, detail);
  CloudVolumeSurroundings around;
  around.sunk = clamp((shape.x - coarse_m) * 3.5 / layer.lobe_m, -1.0, 1.0);
  around.pitted =
      clamp((coarse_m - field_m) * 14.0 / layer.lobe_m, -1.0, 1.0) * (1.0 - 0.6 * shape.y);
  around.upturned = clamp((coarse_m - above_m) * 4.0 / layer.lobe_m, -1.0, 1.0);
  // The detail jogs the lookups, which hides the straight creases between voxels.
  vec3 jog_m = vec3(0.5, 0.4, 0.0) * (shape.x - coarse_m);
  around.open = textureLod(layer.light, (point_m + jog_m) * layer.per_box_m, 0.0).yzw;

  // Three growing steps through the detail, and the voxels know the rest.
  float per_blur = 1.0 / (cloud_volume_edge_m(layer, shape.y, pixel_m) + 0.3 * layer.lobe_m);
  vec2 last =
      vec2(cloud_volume_density(layer, field_m, shape.y, pixel_m), field_m * per_blur + 0.25);
  float stride_m = 0.06 * layer.lobe_m;
  vec2 depth = vec2(0);
  for (int i = 0; i < 3; ++i) {
    point_m += layer.to_light * stride_m;
    shape = cloud_volume_shape(layer, point_m);
    field_m = i == 0 ? cloud_volume_field(layer, point_m, shape, detail)
                     : cloud_volume_coarse_field(layer, point_m, shape, detail);
    vec2 next =
        vec2(cloud_volume_density(layer, field_m, shape.y, pixel_m), field_m * per_blur + 0.25);
    depth += stride_m * vec2(cloud_volume_mean_density(last.x, next.x),
                             cloud_volume_mean_density(last.y, next.y));
    last = next;
    stride_m *= 3.0;
  }
  vec3 beyond = (point_m + jog_m + layer.to_light * 0.15 * layer.lobe_m) * layer.per_box_m;
  depth = depth * layer.extinction_per_m + cloud_depth_for(textureLod(layer.light, beyond, 0.0).x);
  around.sunward = depth.x;
  around.soft_sunward = depth.y;
  return around;
}
