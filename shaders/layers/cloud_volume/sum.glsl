// What a ray has gathered in a deck. All but the transmittance are sums weighted by opacity.
struct CloudVolumeSum {
  // Radiance for a unit of each: the beam's irradiance, and the radiance from above and from below.
  vec3 light;
  float nearness_per_m;  // 1 / (distance + CLOUD_VOLUME_HAZE_M), which blends much as haze does.
  float transmittance;
};

const float CLOUD_VOLUME_HAZE_M = 20e3;
// A ray ends when this little is left of it.
const float CLOUD_VOLUME_OPAQUE = 0.03;
