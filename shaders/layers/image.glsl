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

// A constant unless the preset has both kinds of picture, so that the other's code is left out.
bool image_is_cube(Image layer) {
#if defined(IMAGE_CUBES) && defined(IMAGE_PANORAMAS)
  return layer.is_cube;
#elif defined(IMAGE_CUBES)
  return true;
#else
  return false;
#endif
}

// The steps to a pixel's neighbours, in texels, and how many texels each counts as.
struct ImageFootprint {
  vec3 per_x;
  vec3 per_y;
  vec2 span;
};

// Works on the cube's surface in all three axes at once, so it never asks which face it is on.
ImageFootprint image_cube_footprint(Image layer, Ray ray) {
  float reach = largest(abs(ray.direction));
  vec3 on_cube = ray.direction / reach;
  vec3 normal = normalize(step(reach, abs(ray.direction)) * on_cube);
  float texels_per_unit = 0.5 * layer.texels.x / reach;
  vec3 per_x = (ray.dx - on_cube * dot(ray.dx, normal)) * texels_per_unit;
  vec3 per_y = (ray.dy - on_cube * dot(ray.dy, normal)) * texels_per_unit;
  return ImageFootprint(per_x, per_y, vec2(length(per_x), length(per_y)));
}

vec4 image_cube_tap(Image layer, vec3 direction, vec3 sharpness) {
  float half_side = 0.5 * layer.texels.x;
  vec3 texel = direction * (half_side / largest(abs(direction))) + half_side;
  return textureLod(layer.cube, image_sharpened(texel, sharpness) - half_side, 0.0);
}

ImageFootprint image_panorama_footprint(Image layer, Ray ray) {
  vec2 texels_per_rad = layer.texels / vec2(TAU, PI);
  float per_level = inversesqrt(max(dot(ray.direction.xz, ray.direction.xz), 1e-12));
  vec3 eastward = vec3(-ray.direction.z, 0.0, ray.direction.x) * per_level;
  vec3 upward = cross(eastward, ray.direction);
  vec2 per_x = vec2(dot(ray.dx, eastward) * per_level, dot(ray.dx, upward)) * texels_per_rad;
  vec2 per_y = vec2(dot(ray.dy, eastward) * per_level, dot(ray.dy, upward)) * texels_per_rad;
  // Texels crowd without bound toward a pole, where they only repeat each other.
  vec2 span = min(vec2(length(per_x), length(per_y)), 4.0 * ray.width_rad * texels_per_rad.y);
  return ImageFootprint(vec3(per_x, 0), vec3(per_y, 0), span);
}

vec4 image_panorama_tap(Image layer, vec3 direction, vec3 sharpness) {
  vec2 angles = atan(vec2(direction.x, length(direction.xz)), vec2(1e-20 - direction.z, direction.y));
  vec2 texel = angles * (layer.texels / vec2(TAU, PI)) + vec2(layer.north_u * layer.texels.x, 0);
  texel = image_sharpened(vec3(texel, 0), sharpness).xy;
  // Inside the first and last rows, every azimuth fades to one colour.
  vec4 pole = direction.y > 0.0 ? layer.zenith : layer.nadir;
  float off_pole = saturate(2.0 * min(texel.y, layer.texels.y - texel.y));
  return pole * (1.0 - off_pole) + textureLod(layer.panorama, texel / layer.texels, 0.0) * off_pole;
}

vec4 image_mean(Image layer, Ray ray) {
  bool is_cube = image_is_cube(layer);
  ImageFootprint footprint =
      is_cube ? image_cube_footprint(layer, ray) : image_panorama_footprint(layer, ray);
  vec2 counts = image_cell_counts(footprint.span, layer.taps);
  vec3 sharpness = image_sharpness(footprint.per_x, footprint.per_y, counts);
  vec4 sum = vec4(0);
  float weights = 0.0;
  float index = 0.0;
  do {
    vec3 direction = image_cell_direction(ray, counts, index);
    float weight = image_cell_weight(direction);
    weights += weight;
    sum += weight * (is_cube ? image_cube_tap(layer, direction, sharpness)
                             : image_panorama_tap(layer, direction, sharpness));
  } while (++index < counts.x * counts.y);
  return sum / weights;
}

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
  vec4 color = image_mean(layer, ray);
  // Sums of taps round, and an opaque picture must hide even a sun.
  return Sample(color.rgb * layer.intensity, vec3(color.a > 0.99999 ? 0.0 : 1.0 - color.a), FAR_M);
}
