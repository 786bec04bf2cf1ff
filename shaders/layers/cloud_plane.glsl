#include "common/paint.glsl"
#include "layers/cloud_plane/packing.glsl"

// Where a ray meets the sheet.
struct CloudPlaneHit {
  vec2 uv;
  float footprint_uv;
  float level;  // The mip level of the shapes.
  vec2 away;  // The level part of the ray's direction.
  float distance_m;
};

// How deep the cloud is here and toward the light. Above 0 is cloud.
struct CloudPlaneDepth {
  float here;
  float sunward;
  float side;  // From 0 on the base to 1 on a heap's flank.
  float blur;  // The change across a pixel.
  float cover;
};

// llvmpipe reads only one mip level where the level is whole, so the blend is kept to a band.
float cloud_plane_mip(float level) { return floor(level) + ramp(0.4, 0.6, fract(level)); }

// The thickness, its mean toward the light, and its rise farther along the ray. `drift` holds an
// offset, and `weights` those of the shapes' two fields and the detail's.
vec3 cloud_plane_noise(CloudPlane layer, CloudPlaneHit hit, vec2 drift, vec4 weights) {
  vec2 uv = hit.uv + drift;
  vec4 shapes = cloud_plane_read(layer.shapes, uv, cloud_plane_mip(hit.level));
  vec2 slope = shapes.zw * weights.x;
  float detail_level = hit.level + layer.detail_octaves;
  vec4 detail = cloud_plane_read(layer.detail, uv * layer.detail_repeats, cloud_plane_mip(detail_level));
  vec2 fine = vec2(dot(detail.xy, weights.zw), dot(detail.zw, weights.zw)) * ramp(6.5, 5.0, detail_level);
  float broad = dot(shapes.xy, weights.xy);
  return vec3(broad + fine.x, broad + dot(slope, layer.sunward) + fine.y, dot(slope, hit.away));
}

CloudPlaneDepth cloud_plane_depth(CloudPlane layer, CloudPlaneHit hit) {
  float blur = min(hit.footprint_uv * 130.0, 0.45);
#ifdef CLOUD_PLANE_TEXTURED
  if (layer.is_textured) {
    vec2 cover = cloud_plane_read(layer.shapes, hit.uv + layer.drift.xy, hit.level).xz;
    cover += layer.texture_bias;
    return CloudPlaneDepth(0.8 * cover.x, 0.8 * cover.y, 0.0, blur, saturate(cover.x));
  }
#endif
  vec3 noise = cloud_plane_noise(layer, hit, layer.drift.xy, layer.weights);
#ifdef CLOUD_PLANE_LOOPS
  noise += cloud_plane_noise(layer, hit, layer.drift.zw, layer.loop_weights);
#endif
  noise.xy -= layer.threshold;
  // A slanting ray that misses the base may still meet the flank of a heap farther on.
  float flank = saturate(0.9 * noise.z + 0.15);
  vec2 depth = noise.xy + 0.45 * flank * flank;
  float edge = layer.edge + blur;
  return CloudPlaneDepth(depth.x, depth.y, flank * ramp(1.8, 0.0, noise.x), blur,
                         smooth_ramp(-0.5 * edge, edge, depth.x));
}

CloudPlaneHit cloud_plane_hit(CloudPlane layer, Ray ray) {
#ifdef VIEW_TILE
  return CloudPlaneHit(ray.view_uv - layer.camera_uv, u_view_per_pixel.x,
                       log2(u_view_per_pixel.x * layer.texels), vec2(0), 0.0);
#else
  // The sheet curves with the planet, so it has an end at the horizon.
  float sine = ray.direction.y;
  float grazing = sqrt(sine * sine + layer.height_m * (2.0 / PLANET_RADIUS_M));
  float heights = 2.0 / (sine + grazing);
  float footprint_uv = 1.4 * layer.height_uv * ray.width_rad / (grazing * (sine + grazing));
  return CloudPlaneHit(ray.direction.xz * layer.height_uv * heights, footprint_uv,
                       rough_log2(footprint_uv * layer.texels), ray.direction.xz,
                       layer.height_m * heights);
#endif
}

vec3 cloud_plane_radiance(CloudPlane layer, Ray ray, CloudPlaneDepth depth, vec3 position_m) {
  float core = max(depth.here, 0.0);
  float shade = max(depth.sunward + 0.15, 0.0) * layer.slant;
  // Diffuse light falls as 1 / (1 + depth) through a slab; slopes that face the light gain.
  float relief = clamp(depth.here - depth.sunward, -1.0, 1.0);
  float lit = (1.0 + 0.75 * relief) / (1.0 + (0.4 * core + 0.6 * shade) * (1.0 - 0.8 * depth.side) * shade);
  lit = in_bands(lit, layer.bands, depth.blur * 0.6);

  vec3 beam = vec3(0);
  vec3 silver = vec3(0);
  for (int light = 0; light < LIGHT_COUNT; ++light) {
    vec3 arriving = direct_light(light, position_m);
    float peak = 0.3 * inversesqrt(1.49 - 1.4 * dot(ray.direction, u_light_direction[light]));
    beam += arriving;
    silver += arriving * (peak * peak * (0.7 / PI + 3.2 / PI * peak));
  }
  // Light that has crossed a cloud is mixed with the ground's, and is greyer than the sky.
  vec3 sky = sky_light(position_m, vec3(0, 1, 0));
  vec3 fill = sky + vec3(0.74, 0.84, 0.82) * luminance(sky);
  vec3 lit_color = painted(0.86 / PI * beam + 0.3 / PI * fill, layer.lit_color);
  vec3 shadow_color = painted(layer.diffused * beam + 0.4 / PI * fill, layer.shadow_color);
  // A typed colour is never overshot.
  vec3 radiance = mix(shadow_color, lit_color, min(lit, 1.5 - 0.5 * layer.lit_color.w));
  radiance += silver * ((1.0 - layer.lit_color.w) * square(square(ramp(5.0, 0.0, core + 1.3 * shade))));
  return eased_to_white(radiance, layer.eases_to_white);
}

Sample draw_cloud_plane(CloudPlane layer, Ray ray) {
  Ray local = ray;
  local.direction = turned(layer.to_local, ray.direction);
  // Rays below the horizon are drawn as level ones, which the fade hides.
  local.direction.y = max(local.direction.y, 0.0);
  CloudPlaneHit hit = cloud_plane_hit(layer, local);
  // Taken early, so that llvmpipe works on it while it waits for the divisions above.
  Air air = air_to(ray, hit.distance_m * layer.haze);
  CloudPlaneDepth depth = cloud_plane_depth(layer, hit);
  float alpha = depth.cover * min(local.direction.y * (1.0 / 0.035), 1.0);
  vec3 radiance = cloud_plane_radiance(layer, ray, depth, ray.direction * hit.distance_m);
  return through(air, Sample(radiance * alpha, vec3(1.0 - alpha), hit.distance_m));
}
