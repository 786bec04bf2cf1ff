// The light at a point of a deck.
#include "cloud/scatter.glsl"
#include "layers/cloud_volume/field.glsl"

// Radiance for a unit of each: the beam's irradiance, and the radiance from above and from below.
vec3 cloud_volume_shade(CloudVolume layer, vec3 point_m, float pixel_m, vec4 octaves) {
  vec2 detail = cloud_volume_detail(layer, pixel_m);
  vec2 shape = cloud_volume_shape(layer, point_m);
  float here_m = cloud_volume_field(layer, point_m, shape, detail);
  float edge_m = cloud_volume_edge_m(layer, shape.y, pixel_m);
  // Diffuse light sees the surface blurred by its own mean path.
  float blur_m = 0.2 * layer.lobe_m;
  float last_m = here_m;
  float along_m = 0.0;
  float stride_m = 0.05 * layer.lobe_m;
  vec2 depth = vec2(0);
  for (int i = 0; i < 3; ++i) {
    along_m += stride_m;
    vec3 at_m = point_m + layer.to_light * along_m;
    float field_m = cloud_volume_field(layer, at_m, cloud_volume_shape(layer, at_m), detail);
    depth += stride_m * vec2(cloud_volume_mean_density(last_m / edge_m, field_m / edge_m),
                             cloud_volume_mean_density(last_m / (edge_m + blur_m) + 0.3, field_m / (edge_m + blur_m) + 0.3));
    last_m = field_m;
    stride_m *= 3.2;
  }
  float beyond = textureLod(layer.light, (point_m + layer.to_light * along_m * 1.2) * layer.per_box_m, 0.0).x;
  depth = depth * layer.extinction_per_m + (1.0 / beyond - 1.0) / 0.1125;
  vec4 open = textureLod(layer.light, point_m * layer.per_box_m, 0.0);
  float beam = cloud_low_orders(octaves, depth.x) + 1.05 * (1.0 - open.w) * cloud_diffuse_transmittance(depth.y) / PI;
  float exposed = 1.0 - 0.12 * clamp((here_m - shape.x) / -detail.x, -1.5, 1.5) * -1.0;
  return vec3(beam, open.yz * vec2(0.7, 0.5) * (2.0 - exposed));
}
