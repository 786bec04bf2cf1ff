// A deck's cloud at a point. Points are metres east and south within the tile, and above its floor.
#include "common/math.glsl"

// Neither axis of the noise lies level, so no level surface shows its period.
const mat3 CLOUD_VOLUME_TILT = mat3(0.80, 0.36, -0.48, -0.60, 0.48, -0.64, 0.0, 0.80, 0.60);
const float CLOUD_VOLUME_FINE = 4.7;    // How much smaller the second scale of detail is.
const float CLOUD_VOLUME_REACH = 0.42;  // How far detail can stand out, in lobes.

// The voxels: metres inside the rough surface, and wispiness.
vec2 cloud_volume_shape(CloudVolume layer, vec3 point_m) {
  vec3 uvw = point_m * layer.per_box_m;
  vec2 shape = textureLod(layer.shape, uvw, 0.0).xy;
  return shape;
}

vec2 cloud_volume_noise(CloudVolume layer, vec3 uvw, vec3 drift, vec3 loop_drift) {
  vec2 noise = textureLod(layer.noise, uvw + drift, 0.0).xy;
#ifdef CLOUD_VOLUME_LOOPS
  noise = layer.weights.x * noise + layer.weights.y * textureLod(layer.noise, uvw + loop_drift, 0.0).xy;
#endif
  return noise;
}

// Metres inside the detailed surface. `detail` weighs its two scales.
float cloud_volume_field(CloudVolume layer, vec3 point_m, vec2 shape, vec2 detail) {
  vec3 uvw = CLOUD_VOLUME_TILT * point_m * (0.25 / layer.lobe_m);
  vec2 noise = detail.x * vec2(1.0, 1.1) * cloud_volume_noise(layer, uvw, layer.coarse_drift, layer.loop_coarse_drift);
  noise += detail.y * vec2(1.0, 1.5) * cloud_volume_noise(layer, uvw * CLOUD_VOLUME_FINE, layer.fine_drift, layer.loop_fine_drift);
  return shape.x + mix(noise.x, noise.y, shape.y);
}

// Detail fades as it shrinks toward a pixel.
vec2 cloud_volume_detail(CloudVolume layer, float pixel_m) {
  float lobes = pixel_m / layer.lobe_m;
  return layer.lobe_m * vec2(0.16, 0.04) * saturate(vec3(1.3 - lobes * vec2(1.6, 7.0), 0)).xy;
}

// How deep under the surface the density becomes full.
float cloud_volume_edge_m(CloudVolume layer, float wispiness, float pixel_m) {
  return layer.edge_m * (1.0 + 45.0 * wispiness * wispiness) + 0.7 * pixel_m;
}

// The mean of saturate(x) as x runs from `a` to `b`. Exact means leave no slices between samples.
float cloud_volume_mean_density(float a, float b) {
  vec2 x = vec2(min(a, b) - 0.01, max(a, b) + 0.01);
  vec2 clamped = clamp(x, 0.0, 1.0);
  vec2 integral = clamped * (x - 0.5 * clamped);
  return (integral.y - integral.x) / (x.y - x.x);
}
