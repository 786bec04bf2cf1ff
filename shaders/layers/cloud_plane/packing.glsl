// Fields from -8 to 8 are held in 16-bit integers, which llvmpipe filters fastest. 0 is exact.
const float CLOUD_PLANE_SPAN = 65535.0 / 4096.0;

vec4 cloud_plane_packed(vec4 fields) { return (fields + 8.0) / CLOUD_PLANE_SPAN; }

vec4 cloud_plane_read(sampler2D fields, vec2 uv, float level) {
  return textureLod(fields, uv, level) * CLOUD_PLANE_SPAN - 8.0;
}
