// A pixel is the mean of the texels that its footprint covers, each by the area covered. That keeps
// energy and does not alias, and a picture on the view's own grid comes through unchanged. The
// footprint is cut into cells of about a texel or less, and each cell costs one bilinear tap.
#include "common/ray.glsl"

// llvmpipe ends loops after 65,535 iterations. Past this, taps lie more than a texel apart.
const float IMAGE_MOST_TAPS_A_SIDE = 128.0;

// How many cells go along the ray's dx and dy, which are `span` texels long.
vec2 image_cell_counts(vec2 span, vec2 taps) {
  // One tap a pixel is already exact where pixels and texels are the same size.
  if (abs(span.x - 1.0) + abs(span.y - 1.0) < 1e-3) return vec2(1);
  return clamp(ceil(min(span * taps.x + taps.y, 4.0 * span)), 1.0, IMAGE_MOST_TAPS_A_SIDE);
}

// The inverse width of the box that a tap averages, along each of the texture's axes. It widens to
// plain bilinear filtering under magnification, but stays short of 1 to absorb rounding.
vec3 image_sharpness(vec3 per_x, vec3 per_y, vec2 counts) {
  vec3 pixel = sqrt(per_x * per_x + per_y * per_y);
  per_x /= counts.x;
  per_y /= counts.y;
  vec3 cell = sqrt(per_x * per_x + per_y * per_y);
  return 1.0 / clamp(cell + max(1.0 - pixel, 0.0), 0.02, 0.98);
}

// Moves a place, in texels, to where a bilinear tap gives the mean over that box.
vec3 image_sharpened(vec3 texel, vec3 sharpness) {
  vec3 border = round(texel);
  return border + clamp((texel - border) * sharpness, -0.5, 0.5);
}

vec3 image_cell_direction(Ray ray, vec2 counts, float index) {
  float row = floor((index + 0.5) / counts.x);
  vec2 offset = (vec2(index - row * counts.x, row) + 0.5) / counts - 0.5;
  return ray.direction + ray.dx * offset.x + ray.dy * offset.y;
}

// A cell further from the eye fills less of the pixel's solid angle.
float image_cell_weight(vec3 direction) {
  float nearness = inversesqrt(dot(direction, direction));
  return nearness * nearness * nearness;
}

#ifdef IMAGE_CUBES
// Works on the cube's surface in all three axes at once, so it never asks which face it is on.
vec4 image_from_cube(samplerCube cube, float side, vec2 taps, Ray ray) {
  float reach = largest(abs(ray.direction));
  vec3 on_cube = ray.direction / reach;
  vec3 normal = normalize(step(reach, abs(ray.direction)) * on_cube);
  float half_side = 0.5 * side;
  vec3 per_x = (ray.dx - on_cube * dot(ray.dx, normal)) * (half_side / reach);
  vec3 per_y = (ray.dy - on_cube * dot(ray.dy, normal)) * (half_side / reach);
  vec2 counts = image_cell_counts(vec2(length(per_x), length(per_y)), taps);
  vec3 sharpness = image_sharpness(per_x, per_y, counts);
  vec4 sum = vec4(0);
  float weights = 0.0;
  float index = 0.0;
  do {
    vec3 direction = image_cell_direction(ray, counts, index);
    float weight = image_cell_weight(direction);
    weights += weight;
    vec3 texel = direction * (half_side / largest(abs(direction))) + half_side;
    sum += weight * textureLod(cube, image_sharpened(texel, sharpness) - half_side, 0.0);
  } while (++index < counts.x * counts.y);
  return sum / weights;
}
#endif

#ifdef IMAGE_PANORAMAS
vec4 image_from_panorama(sampler2D panorama, vec2 texels, float north_u, vec4 zenith, vec4 nadir,
                         vec2 taps, Ray ray) {
  vec2 texels_per_rad = texels / vec2(TAU, PI);
  float per_level = inversesqrt(max(dot(ray.direction.xz, ray.direction.xz), 1e-12));
  vec3 eastward = vec3(-ray.direction.z, 0.0, ray.direction.x) * per_level;
  vec3 upward = cross(eastward, ray.direction);
  vec2 per_x = vec2(dot(ray.dx, eastward) * per_level, dot(ray.dx, upward)) * texels_per_rad;
  vec2 per_y = vec2(dot(ray.dy, eastward) * per_level, dot(ray.dy, upward)) * texels_per_rad;
  // Texels crowd without bound toward a pole, where they only repeat each other.
  vec2 span = min(vec2(length(per_x), length(per_y)), 4.0 * ray.width_rad * texels_per_rad.y);
  vec2 counts = image_cell_counts(span, taps);
  vec3 sharpness = image_sharpness(vec3(per_x, 0), vec3(per_y, 0), counts);
  vec4 pole = ray.direction.y > 0.0 ? zenith : nadir;
  vec4 sum = vec4(0);
  float weights = 0.0;
  float index = 0.0;
  do {
    vec3 direction = image_cell_direction(ray, counts, index);
    float weight = image_cell_weight(direction);
    weights += weight;
    vec2 angles = atan(vec2(direction.x, length(direction.xz)), vec2(1e-20 - direction.z, direction.y));
    vec2 texel = angles * texels_per_rad + vec2(north_u * texels.x, 0);
    texel = image_sharpened(vec3(texel, 0), sharpness).xy;
    // Inside the first and last rows, every azimuth fades to one colour.
    float off_pole = saturate(2.0 * min(texel.y, texels.y - texel.y));
    sum += weight * (pole * (1.0 - off_pole) + textureLod(panorama, texel / texels, 0.0) * off_pole);
  } while (++index < counts.x * counts.y);
  return sum / weights;
}
#endif

Sample draw_image(Image layer, Ray ray) {
#ifdef VIEW_PERSPECTIVE
  // Laid in the picture's plane, the footprints of neighbours meet with no gap or overlap.
  vec3 forward = u_view_axes[2] / dot(u_view_axes[2], ray.direction);
  ray.dx -= ray.direction * dot(ray.dx, forward);
  ray.dy -= ray.direction * dot(ray.dy, forward);
#endif
  ray.direction = turned(layer.to_local, ray.direction);
  ray.dx = turned(layer.to_local, ray.dx);
  ray.dy = turned(layer.to_local, ray.dy);
  vec4 color = vec4(0);
#ifdef IMAGE_CUBES
  if (layer.is_cube) color = image_from_cube(layer.cube, layer.texels.x, layer.taps, ray);
#endif
#ifdef IMAGE_PANORAMAS
  if (!layer.is_cube) {
    color = image_from_panorama(layer.panorama, layer.texels, layer.north_u, layer.zenith,
                                layer.nadir, layer.taps, ray);
  }
#endif
  // Sums of taps round, and an opaque picture must hide even a sun.
  return Sample(color.rgb * layer.intensity, vec3(color.a > 0.99999 ? 0.0 : 1.0 - color.a), FAR_M);
}
