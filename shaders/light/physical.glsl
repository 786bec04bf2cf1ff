// The light that an atmosphere supplies, from the tables of src/light/air/tables.cpp.
uniform sampler2D u_air_sky;
uniform sampler3D u_air_haze;
uniform sampler2D u_air_distances;
uniform sampler2D u_air_beams;
uniform sampler2D u_air_ambient;
uniform vec3 u_air_ambient_toward;
uniform vec2 u_air_ambient_range;  // The first mu, and 1 / the span.
uniform float u_air_radius_m;      // From the planet's centre to the camera.
uniform float u_air_horizon_m;
uniform vec2 u_air_horizon;     // Its elevation's sine, and the tangent of half of it.
uniform vec2 u_air_row_scales;  // 1 / the span of that tangent, for ground and for sky.

#ifdef AIR_IS_TURNED
uniform mat3 u_air_to_local;
vec3 air_local(vec3 world) { return u_air_to_local * world; }
#else
vec3 air_local(vec3 world) { return world; }
#endif

// From the first texel's centre to the last one's.
float air_texel(float share, float count) { return (0.5 + share * (count - 1.0)) / count; }

// The square of the distance to the horizon. Unlike a height from a radius, it loses no precision.
float air_horizon_squared(vec3 local_m) {
  return max(square(u_air_horizon_m) + 2.0 * u_air_radius_m * local_m.y + dot(local_m, local_m), 0.0);
}

vec3 air_beam(float horizon_m, float clearance_m) {
  float cleared_m = max(clearance_m, 0.0);
  return textureLod(u_air_beams,
                    vec2(air_texel(cleared_m / (cleared_m + AIR_CLEARANCE_SCALE_M), AIR_BEAM_SIZE.x),
                         air_texel(horizon_m / AIR_TOP_HORIZON_M, AIR_BEAM_SIZE.y)), 0.0).rgb;
}

// As air_beam(), from a place along the beam's line. From space, the beam is met where it enters.
vec3 air_beam_from(float horizon_squared, float place_m) {
  float outside = max(horizon_squared - square(AIR_TOP_HORIZON_M), 0.0);
  float horizon_m = min(sqrt(horizon_squared), AIR_TOP_HORIZON_M);
  return air_beam(horizon_m, horizon_m + sign(place_m) * safe_sqrt(square(place_m) - outside));
}

vec3 beam_transmittance(vec3 position_m, vec3 toward) {
  vec3 local_m = air_local(position_m);
  float horizon_squared = air_horizon_squared(local_m);
  float place_m = dot(local_m + vec3(0, u_air_radius_m, 0), air_local(toward));
  // The sun's disc takes half a degree to set.
  float risen = smooth_ramp(-30e3, 30e3, place_m + sqrt(horizon_squared));
  return air_beam_from(horizon_squared, place_m) * risen;
}

vec3 clear_sky_light(vec3 position_m, vec3 normal) {
  vec3 local_m = air_local(position_m);
  vec3 facing = air_local(normal);
  float mu = dot(normalize(local_m + vec3(0, u_air_radius_m, 0)), u_air_ambient_toward);
  float height = min(sqrt(air_horizon_squared(local_m)) / AIR_AMBIENT_HORIZON_M, 1.0);
  vec2 at = vec2(air_texel((mu - u_air_ambient_range.x) * u_air_ambient_range.y, AIR_AMBIENT_SIZE.x),
                 air_texel(height, AIR_AMBIENT_SIZE.y) / 3.0);
  vec2 sunward = u_air_ambient_toward.xz / (length(u_air_ambient_toward.xz) + 1e-6);
  vec3 level = textureLod(u_air_ambient, at, 0.0).rgb * (0.5 + 0.5 * facing.y) +
               textureLod(u_air_ambient, at + vec2(0, 1.0 / 3.0), 0.0).rgb * (0.5 - 0.5 * facing.y);
  vec3 gain = textureLod(u_air_ambient, at + vec2(0, 2.0 / 3.0), 0.0).rgb;
  return max(level + gain * dot(facing.xz, sunward), 0.3 * level);
}

// Where a ray falls in the tables.
struct AirPlace {
  float azimuth;
  float rows;  // From the horizon's row of ground, or of sky.
  float sky;   // The share of the pixel that lies above the horizon.
};

AirPlace air_place(Ray ray) {
  vec3 direction = air_local(ray.direction);
  float turn = 0.25 + 0.25 * direction.z / (abs(direction.x) + abs(direction.z) + 1e-20);
  float above = direction.y / (1.0 + length(direction.xz)) - u_air_horizon.y;
  // A pixel that straddles the horizon blends its two rows.
  float pixels = (direction.y - u_air_horizon.x) /
                 (abs(air_local(ray.dx).y) + abs(air_local(ray.dy).y) + 1e-9);
  float rows = sqrt(saturate(above * (above < 0.0 ? u_air_row_scales.x : u_air_row_scales.y))) *
               (above < 0.0 ? 1.0 - AIR_ROWS.x : AIR_ROWS.y - 1.0);
  return AirPlace(0.5 + (direction.x < 0.0 ? -turn : turn),
                  rows * saturate(abs(pixels) * 10.0 - 4.0), saturate(0.5 + 1.25 * pixels));
}

// Alpha is the share of it that is ground, and not veiled.
vec4 air_sky(AirPlace place) {
  float row = 2.0 * (AIR_ROWS.x + place.rows) - 1.5 + place.sky;
  return textureLod(u_air_sky, vec2(place.azimuth, row / (2.0 * (AIR_ROWS.x + AIR_ROWS.y) - 2.0)), 0.0);
}

// How far along a ray a sphere of this height is met, or else passed; 0 from inside it.
float air_distance_to_shell_m(float mu, float altitude_m) {
  float place_m = u_air_radius_m * mu;
  float outside = square(u_air_horizon_m) - altitude_m * (2.0 * PLANET_RADIUS_M + altitude_m);
  return max(-place_m - safe_sqrt(square(place_m) - outside), 0.0);
}

// The haze is kept as a share of the whole sky, so that far things melt into it exactly.
Air clear_air_to(Ray ray, float distance_m) {
  AirPlace place = air_place(ray);
  float row = (AIR_ROWS.x - 0.5 + place.rows + place.sky) / (AIR_ROWS.x + AIR_ROWS.y);
  float past_m = distance_m - air_distance_to_shell_m(air_local(ray.direction).y, AIR_PIVOT_ALTITUDE_M);
  float along = 0.5 + 0.5 * past_m / (abs(past_m) + AIR_DISTANCE_SCALE_M) + 0.5 / AIR_DISTANCES;
  vec4 air = textureLod(u_air_distances, vec2(along, row), 0.0);
  vec3 share = textureLod(u_air_haze, vec3(place.azimuth, row, air.a - 0.5 / AIR_SLICES), 0.0).rgb;
  return Air(air_sky(place).rgb * share * air.a, air.rgb);
}

// From the camera to space; below the horizon, as at the horizon.
vec3 air_toward(vec3 direction) {
  return air_beam_from(square(u_air_horizon_m), u_air_radius_m * air_local(direction).y);
}

Air air_to_space(Ray ray) {
  AirPlace place = air_place(ray);
  return Air(air_sky(place).rgb, air_toward(ray.direction) * place.sky);
}
