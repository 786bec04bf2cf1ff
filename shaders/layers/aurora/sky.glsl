// Sums the glow along each line of sight, one row of the ground's map at a time.
#include "layers/aurora/maps.glsl"

uniform vec2 u_size;
uniform sampler2D u_ground;
layout(location = 0) out vec4 out_glow;

const float RADIUS_KM = PLANET_RADIUS_M / 1000.0;
const float HEM_KM = 100.0;
const float TOP_KM = 360.0;

// How far away over the ground a line of sight reaches a height.
float distance_at_height(float elevation_rad, float height_km) {
  float slope = tan(elevation_rad);
  return 2.0 * height_km / (slope + sqrt(slope * slope + 2.0 * height_km / RADIUS_KM));
}

void main() {
  float elevation_rad = aurora_elevation_rad(gl_FragCoord.y / u_size.y);
  float slope = tan(elevation_rad);
  float rows = float(textureSize(u_ground, 0).y);
  float first = floor(rows * aurora_ground_v(distance_at_height(elevation_rad, HEM_KM - 12.0)));
  float end = min(rows * aurora_ground_v(distance_at_height(elevation_rad, TOP_KM)), rows);
  float growth = exp(AURORA_GROWTH / rows);
  float grown = exp(AURORA_GROWTH * (first + 0.5) / rows);

  vec3 glow = vec3(0);  // The hem, the body and the top.
  for (float row = first; row < end; ++row, grown *= growth) {
    vec2 sinh_cosh = 0.5 * (grown + vec2(-1, 1) / grown);
    float distance_km = AURORA_NEAR_KM * sinh_cosh.x;
    float row_km = AURORA_NEAR_KM * sinh_cosh.y * AURORA_GROWTH / rows;
    float above_km = distance_km * (slope + 0.5 * distance_km / RADIUS_KM) - HEM_KM;
    vec3 ground = texelFetch(u_ground, ivec2(gl_FragCoord.x, row), 0).xyz;
    float edge_km = 5.0 + 0.8 * row_km * slope;
    float hem = smooth_ramp(-edge_km, edge_km, above_km);
    float body = hem * exp(-max(above_km, 0.0) / (24.0 * ground.y));
    float top = smooth_ramp(25.0, 120.0, above_km) * square(ramp(TOP_KM - HEM_KM, 60.0, above_km));
    glow += row_km * vec3(ground.x * body * (1.0 - hem), body * (ground.x + 0.6 * ground.z),
                          top * (ground.x * ground.y + 1.6 * ground.z));
  }
  vec3 radiance =
      mat3(u_layer.hem_color, u_layer.color, u_layer.top_color) * (glow * vec3(0.25, 0.22, 0.018));
  radiance /= cos(elevation_rad);
  // A fold seen edge-on is many times brighter than the rest. The eye compresses that range.
  out_glow = vec4(radiance / (1.0 + 0.75 * largest(radiance)), 1.0);
}
