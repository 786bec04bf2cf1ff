// The light at a point of a deck. The constants are a least-squares fit to path-traced decks of
// four kinds, seen from all sides; tests/layers/cloud_volume_test.cpp holds the model to that.
#include "layers/cloud_volume/surroundings.glsl"

// What depends on a ray's direction alone.
struct CloudVolumeAngles {
  vec4 octaves;
  float sine;  // Of its elevation.
};

// Radiance for a unit of each: the beam's irradiance, and the radiance from above and from below.
vec3 cloud_volume_shade(CloudVolume layer, vec3 point_m, float pixel_m, CloudVolumeAngles angles) {
  CloudVolumeSurroundings around = cloud_volume_surroundings(layer, point_m, pixel_m);
  // Diffuse light builds up only in a large body of cloud.
  float bulk = 1.0 - 0.82 * around.open.z;
  float from_the_side = dot(vec2(1.72, 0.23), exp2(vec2(-0.17, -0.03) * around.soft_sunward)) *
                        bulk * (1.0 - 0.72 * around.open.x) *
                        (1.0 + 0.25 * around.upturned - 0.14 * around.sunk);
  // Less of it leaks out sideways from a closed deck.
  float closed = 1.0 - layer.passed.x;
  float from_the_top = (0.33 + 0.22 * closed * closed * closed * (1.0 - around.open.x)) *
                       max(layer.to_light.z, 0.0) * around.open.x * (1.0 + 0.4 * angles.sine);
  float beam = cloud_low_orders(angles.octaves, around.sunward) +
               bulk * (from_the_side + from_the_top * (1.0 + 0.13 * around.sunk)) / PI;
  // Droplets absorb nothing, so light from above and from below have shares that sum to 1.
  float odds =
      exp2(1.2 * log2(around.open.x / around.open.y) + angles.sine * (0.6 + 1.4 * around.open.z));
  return vec3(beam, vec2(odds, 1.0) / (odds + 1.0)) *
         (1.0 + 0.11 * around.upturned - 0.07 * around.pitted);
}
