// Follows a ray through a deck.
#include "layers/cloud_volume/shade.glsl"
#include "layers/cloud_volume/sum.glsl"
#include "light/shell.glsl"

// Samples lie on spheres around the camera, whose spacing grows with distance. Neighbouring rays
// then cut the detail at the same depths, so what they miss shows as neither grain nor streaks.
struct CloudVolumeRuler {
  float near_m;  // At this distance the spacing has doubled.
  float growth;  // Of the distance plus near_m, from one sphere to the next, in octaves.
};

float cloud_volume_spacing_m(CloudVolumeRuler ruler, float t) {
  return 0.693 * ruler.growth * (t + ruler.near_m);
}

// The number of the sphere at a distance, and back.
float cloud_volume_sphere(CloudVolumeRuler ruler, float t) {
  return log2(1.0 + t / ruler.near_m) / ruler.growth;
}
float cloud_volume_distance_m(CloudVolumeRuler ruler, float sphere) {
  return ruler.near_m * (exp2(sphere * ruler.growth) - 1.0);
}

// The next number that is a multiple of `stride`.
float cloud_volume_snapped(float sphere, float stride) {
  return floor(sphere / stride + 1.05) * stride;
}

float cloud_volume_power_of_2_below(float x) {
  return intBitsToFloat(floatBitsToInt(x) & 0x7f800000);
}

struct CloudVolumeWalk {
  float t;
  float last_t;
  float last_m;  // The field at the sample before.
  float haste;   // Grows with every step, which bounds their number on any ray.
};

// Leaps through clear air until detail is within reach, or the path ends. Gives the shape there.
vec2 cloud_volume_seek(CloudVolume layer, vec3 heading, ShellPath path, CloudVolumeRuler ruler,
                       inout CloudVolumeWalk walk) {
  float reach_m = CLOUD_VOLUME_REACH * layer.lobe_m;
  vec2 shape;
  for (;;) {
    shape = cloud_volume_shape(layer, shell_point(layer.camera_m, heading, walk.t));
    walk.haste *= 1.015;
    // Near a base the voxels overstate distances, so a leap that lands too deep is cut short.
    bool overshot = walk.last_m < -reach_m && shape.x > -0.5 * reach_m;
    if ((shape.x > -reach_m && !overshot) || walk.t >= path.end_m) break;
    float back_t =
        mix(walk.last_t, walk.t, (0.8 * reach_m + walk.last_m) / min(walk.last_m - shape.x, -1e-3));
    float leap_m =
        2.0 * walk.haste * cloud_volume_spacing_m(ruler, walk.t) - shape.x - 0.65 * reach_m;
    walk.last_t = overshot ? back_t : walk.t;
    walk.last_m = overshot ? -0.8 * reach_m : shape.x;
    walk.t = overshot ? back_t : shell_skip(path, walk.t + leap_m);
  }
  return shape;
}

// Takes the sample at walk.t, and moves on. Gives the opacity of the stretch before it, and the
// distance of that opacity's centre.
vec2 cloud_volume_step(CloudVolume layer, vec3 heading, float pixel_rad, CloudVolumeRuler ruler,
                       vec2 shape, float transmittance, inout CloudVolumeWalk walk) {
  float t = walk.t;
  float pixel_m = t * pixel_rad;
  float field_m = cloud_volume_field(layer, shell_point(layer.camera_m, heading, t), shape,
                                     cloud_volume_detail(layer, pixel_m));
  float depth =
      layer.extinction_per_m * (t - walk.last_t) *
      cloud_volume_mean_density(cloud_volume_density(layer, walk.last_m, shape.y, pixel_m),
                                cloud_volume_density(layer, field_m, shape.y, pixel_m));
  // The centre lies past the surface, and the nearer to it the denser the cloud.
  float entry_t = mix(walk.last_t, t, saturate(walk.last_m / min(walk.last_m - field_m, -1e-3)));
  float centre_t = mix(entry_t, t, 1.0 / (2.0 + 0.6 * depth));

  float spacing_m = cloud_volume_spacing_m(ruler, t);
  // Wisps allow long steps, unless they are so near that those would show.
  float edge_m = min(cloud_volume_edge_m(layer, shape.y, 0.0),
                     min(1.5 * layer.lobe_m, 0.25 * layer.lobe_m + 0.09 * t));
  float smooth_m = max(max(-0.8 * field_m, 0.4 * field_m), 0.12 * edge_m);
  float stride = walk.haste * (2.2 - transmittance) + smooth_m * layer.coarseness / spacing_m;
  walk.last_t = t;
  walk.last_m = max(field_m, -CLOUD_VOLUME_REACH * layer.lobe_m);
  float next = cloud_volume_snapped(cloud_volume_sphere(ruler, t),
                                    cloud_volume_power_of_2_below(1.231 * stride));
  walk.t = max(cloud_volume_distance_m(ruler, next), t + 0.02 * stride * spacing_m);
  return vec2(1.0 - exp(-depth), centre_t);
}

// The light is taken once for each short stretch of cloud, at its centre of opacity.
CloudVolumeSum cloud_volume_march(CloudVolume layer, vec3 direction, float pixel_rad,
                                  ShellPath path, float cosine) {
  CloudVolumeAngles angles = CloudVolumeAngles(cloud_octaves(cosine), direction.y);
  CloudVolumeSum sum = CloudVolumeSum(vec3(0), 0.0, 1.0);
  vec3 heading = vec3(direction.xz, path.climb);
  CloudVolumeRuler ruler = CloudVolumeRuler(16.0 * layer.lobe_m, 0.0017 * layer.coarseness);
  // From far above, the spheres would lie farther apart than the deck is thick.
  float haste = clamp(0.03 * layer.coarseness * (path.end_m - path.start_m) /
                          cloud_volume_spacing_m(ruler, path.start_m),
                      2e-3, 1.0);
  float fineness = cloud_volume_power_of_2_below(haste);
  CloudVolumeWalk walk =
      CloudVolumeWalk(path.start_m, path.start_m, -CLOUD_VOLUME_REACH * layer.lobe_m, haste);
  vec2 shape = cloud_volume_seek(layer, heading, path, ruler, walk);
  if (walk.t >= path.end_m) return sum;
  do {
    float weight = 0.0;
    float weighted_t = 0.0;
    float shade_by_t = path.end_m;
    do {
      vec2 stretch =
          cloud_volume_step(layer, heading, pixel_rad, ruler, shape, sum.transmittance, walk);
      float opacity = sum.transmittance * stretch.x;
      weight += opacity;
      weighted_t += opacity * stretch.y;
      sum.transmittance -= opacity;
      // Stretches end just past every 16th sphere. Ends that followed the cloud would show as
      // contours.
      float sphere = cloud_volume_sphere(ruler, walk.last_t) - 1.2 * fineness;
      float end_t = cloud_volume_distance_m(
          ruler, cloud_volume_snapped(sphere, 16.0 * fineness) + 0.4 * fineness);
      if (weight > 0.0) shade_by_t = min(shade_by_t, end_t);
      if (sum.transmittance <= CLOUD_VOLUME_OPAQUE) walk.t = path.end_m;
      shape = cloud_volume_seek(layer, heading, path, ruler, walk);
    } while (walk.t < shade_by_t);
    if (weight > 0.0) {
      float centre_t = weighted_t / weight;
      sum.light +=
          weight * cloud_volume_shade(layer, shell_point(layer.camera_m, heading, centre_t),
                                      centre_t * pixel_rad, angles);
      sum.nearness_per_m += weight / (centre_t + CLOUD_VOLUME_HAZE_M);
    }
  } while (walk.t < path.end_m);
  return sum;
}
