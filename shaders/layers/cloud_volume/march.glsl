// Follows a ray through a deck.
#include "layers/cloud_volume/shade.glsl"
#include "layers/cloud_volume/sum.glsl"
#include "light/shell.glsl"

// Steps follow the distance to the surface, so they need no jitter. The light is taken once for
// each short stretch of cloud, at its centre of opacity.
CloudVolumeSum cloud_volume_march(CloudVolume layer, vec3 direction, float pixel_rad, ShellPath path, float cosine) {
  CloudVolumeAngles angles = CloudVolumeAngles(cloud_octaves(cosine), direction.y);
  CloudVolumeSum sum = CloudVolumeSum(vec3(0), 0.0, 1.0);
  vec3 origin_m = layer.camera_m;
  vec3 heading = vec3(direction.xz, path.climb);
  float reach_m = CLOUD_VOLUME_REACH * layer.lobe_m;
  float t = path.start_m;
  float last_t = t;
  float last_m = -reach_m;
  // Grows with every step, which bounds their number on any ray.
  float haste = layer.coarseness;
  while (t < path.end_m && sum.transmittance > CLOUD_VOLUME_OPAQUE) {
    float weight = 0.0;
    float weighted_t = 0.0;
    float shade_by_t = path.end_m;
    while (t < shade_by_t && sum.transmittance > CLOUD_VOLUME_OPAQUE) {
      vec3 point_m;
      vec2 shape;
      float least_m;
      for (;;) {
        point_m = shell_point(origin_m, heading, t);
        shape = cloud_volume_shape(layer, point_m);
        least_m = haste * (0.02 * layer.lobe_m + 0.0012 * t);
        haste *= 1.012;
        bool is_near = shape.x > -reach_m;
        // The voxels are only roughly distances, so a leap that lands too deep is cut short.
        bool overshot = last_m < -reach_m && shape.x > -0.6 * reach_m;
        if ((is_near && !overshot) || t >= shade_by_t) break;
        float back_t = mix(last_t, t, (0.8 * reach_m + last_m) / min(last_m - shape.x, -1e-3));
        last_t = overshot ? back_t - least_m : t;
        last_m = overshot ? -0.8 * reach_m : shape.x;
        t = overshot ? back_t : shell_skip(path, t + 2.0 * least_m - 0.9 * (shape.x + 0.7 * reach_m));
      }
      if (t >= shade_by_t) break;
      float pixel_m = t * pixel_rad;
      float field_m = cloud_volume_field(layer, point_m, shape, cloud_volume_detail(layer, pixel_m));
      float edge_m = cloud_volume_edge_m(layer, shape.y, pixel_m);
      float per_m = layer.extinction_per_m * cloud_volume_mean_density(cloud_volume_density(layer, last_m, shape.y, pixel_m), cloud_volume_density(layer, field_m, shape.y, pixel_m));
      float depth = per_m * (t - last_t);
      float opacity = sum.transmittance * (1.0 - exp(-depth));
      // The centre of opacity lies past the surface, and the nearer to it the denser the cloud.
      float entry_t = mix(last_t, t, saturate(last_m / min(last_m - field_m, -1e-3)));
      weighted_t += opacity * mix(entry_t, t, 1.0 / (2.0 + 0.6 * depth));
      weight += opacity;
      sum.transmittance -= opacity;
      if (weight > 0.004) shade_by_t = min(shade_by_t, t + 8.0 * least_m);
      last_t = t;
      last_m = max(field_m, -reach_m);
      t += least_m * (2.0 - sum.transmittance) + max(-0.55 * field_m, 0.1 * edge_m) * layer.coarseness;
    }
    if (weight > 0.0) {
      float centre_t = weighted_t / weight;
      sum.light += weight * cloud_volume_shade(layer, shell_point(origin_m, heading, centre_t), centre_t * pixel_rad, angles);
      sum.nearness_per_m += weight / (centre_t + CLOUD_VOLUME_HAZE_M);
    }
  }
  return sum;
}
