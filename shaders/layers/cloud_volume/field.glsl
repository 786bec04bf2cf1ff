// A deck's cloud at a point. Points are metres east and south within the tile, and above its floor.
#include "common/math.glsl"

// Neither axis of the noise lies level, so no level surface shows its period.
const mat3 CLOUD_VOLUME_TILT = mat3(0.80, 0.36, -0.48, -0.60, 0.48, -0.64, 0.0, 0.80, 0.60);
const float CLOUD_VOLUME_FINE = 4.7;    // How much smaller the second scale of detail is.
const float CLOUD_VOLUME_REACH = 0.38;  // How far detail can stand out, in lobes.

// The voxels: metres inside the rough surface, and wispiness.
vec2 cloud_volume_shape(CloudVolume layer, vec3 point_m) {
  return textureLod(layer.shape, point_m * layer.per_box_m, 0.0).xy;
}

vec2 cloud_volume_noise(CloudVolume layer, vec3 uvw, vec3 drift, vec3 loop_drift) {
  vec2 noise = textureLod(layer.noise, uvw + drift, 0.0).xy;
#ifdef CLOUD_VOLUME_LOOPS
  noise =
      layer.weights.x * noise + layer.weights.y * textureLod(layer.noise, uvw + loop_drift, 0.0).xy;
#endif
  return noise;
}

vec3 cloud_volume_noise_place(CloudVolume layer, vec3 point_m) {
  return CLOUD_VOLUME_TILT * point_m * (0.25 / layer.lobe_m);
}

// Billows give way to wisps. Past a wispiness of 1 the cloud is ice, and grows smooth.
float cloud_volume_blend(vec2 noise, float wispiness) {
  return noise.x * max(1.0 - wispiness, 0.0) + noise.y * min(wispiness, 2.4 - 1.4 * wispiness);
}

// Metres inside the surface, with the larger scale of detail. `detail` weighs the two scales.
float cloud_volume_coarse_field(CloudVolume layer, vec3 point_m, vec2 shape, vec2 detail) {
  vec2 noise = cloud_volume_noise(layer, cloud_volume_noise_place(layer, point_m),
                                  layer.coarse_drift, layer.loop_coarse_drift);
  return shape.x + detail.x * cloud_volume_blend(noise * vec2(1.0, 1.3), shape.y);
}

float cloud_volume_field(CloudVolume layer, vec3 point_m, vec2 shape, vec2 detail) {
  vec2 noise =
      cloud_volume_noise(layer, cloud_volume_noise_place(layer, point_m) * CLOUD_VOLUME_FINE,
                         layer.fine_drift, layer.loop_fine_drift);
  return cloud_volume_coarse_field(layer, point_m, shape, detail) +
         detail.y * cloud_volume_blend(noise * vec2(1.0, 1.8), shape.y);
}

// Detail fades as it shrinks toward a pixel.
vec2 cloud_volume_detail(CloudVolume layer, float pixel_m) {
  float lobes = pixel_m / layer.lobe_m;
  return layer.lobe_m * vec2(0.135, 0.036) * clamp(1.3 - lobes * vec2(1.6, 7.0), 0.0, 1.0);
}

// Softens an outline to the width of a pixel, but never so far that the cloud thins away.
float cloud_volume_blur_m(CloudVolume layer, float pixel_m) {
  return min(6.0 * pixel_m, 0.04 * layer.extinction_per_m * square(layer.lobe_m));
}

// How deep under the surface the density becomes full.
float cloud_volume_edge_m(CloudVolume layer, float wispiness, float pixel_m) {
  return layer.edge_m * (1.0 + 50.0 * wispiness * wispiness) + cloud_volume_blur_m(layer, pixel_m);
}

// The share of the full density, not yet clamped to lie from 0 to 1. Wisps start as a thin veil.
float cloud_volume_density(CloudVolume layer, float field_m, float wispiness, float pixel_m) {
  float share = (field_m + 0.05 * cloud_volume_blur_m(layer, pixel_m)) /
                cloud_volume_edge_m(layer, wispiness, pixel_m);
  return share * clamp(1.5 * share + 1.0 - wispiness, 0.12, 1.0);
}

// The mean of saturate(x) as x runs from `a` to `b`. Exact means leave no slices between samples.
float cloud_volume_mean_density(float a, float b) {
  vec2 x = vec2(min(a, b) - 0.001, max(a, b) + 0.001);
  vec2 clamped = clamp(x, 0.0, 1.0);
  vec2 integral = clamped * (x - 0.5 * clamped);
  return (integral.y - integral.x) / (x.y - x.x);
}
