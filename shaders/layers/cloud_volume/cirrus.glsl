// Cirrus is thin enough to need neither a march nor shadows of its own.
#include "cloud/scatter.glsl"
#include "layers/cloud_volume/cirrus_depth.glsl"
#include "layers/cloud_volume/sum.glsl"
#include "light/shell.glsl"

// In deviations. `drift` is a copy's offset, then the weights of the two fields. A second read, at
// a third of the size, frays the streaks.
float cloud_volume_fibres(CloudVolume layer, vec2 uv, float level, vec4 drift) {
  uv += drift.xy;
  vec2 fields = 0.95 * textureLod(layer.fibres, uv, level).xy;
  vec2 fine_uv = 3.0 * uv + 0.0012 * fields;
  return dot(fields + 0.3 * textureLod(layer.fibres, fine_uv, level + 1.6).yx, drift.zw);
}

CloudVolumeSum cloud_volume_cirrus(CloudVolume layer, vec3 direction, float pixel_rad,
                                   ShellPath path, float cosine) {
  // A ray that dips under the floor and climbs back is taken where it is first inside.
  bool dips = path.gap_m.x > path.start_m && path.gap_m.y > path.gap_m.x;
  float inside_m = max((dips ? min(path.gap_m.x, path.end_m) : path.end_m) - path.start_m, 0.0);
  float centre_t = path.start_m + 0.5 * inside_m;
  float slant = abs(path.climb + centre_t / PLANET_RADIUS_M) + 0.02;
  float level =
      log2(centre_t * pixel_rad * layer.per_box_m.x * layer.fibre_texels * inversesqrt(slant));
  vec2 uv = (layer.camera_m.xy + direction.xz * centre_t) * layer.per_box_m.xy;
  float fibres = cloud_volume_fibres(layer, uv, level, layer.fibre_drift);
#ifdef CLOUD_VOLUME_LOOPS
  fibres += cloud_volume_fibres(layer, uv, level, layer.loop_fibre_drift);
#endif
  // A slanting ray passes between the streaks as well as through them.
  float depth = layer.extinction_per_m * inside_m *
                inversesqrt(0.7 + 0.3 * inside_m * layer.per_box_m.z) *
                cloud_volume_cirrus_density(fibres - layer.fibre_edge);
  float opacity = 1.0 - exp(-depth);
  // Ice scatters more to the side than water, and its prisms make the halo of 22 degrees.
  float halo = smooth_ramp(0.933, 0.925, cosine) * exp2(min(cosine - 0.925, 0.0) * 45.0);
  float beam =
      dot(cloud_lobes(cosine, vec4(0.9, 0.6, 0, 0)), vec4(0.12, 0.4, 1.1, 0)) + 0.02 * halo;
  return CloudVolumeSum(opacity * vec3(beam, 0.5 + 0.4 * direction.y * vec2(1, -1)),
                        opacity / (centre_t + CLOUD_VOLUME_HAZE_M), 1.0 - opacity);
}
