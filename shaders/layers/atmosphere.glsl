#ifdef CLOUD_SHADE
vec3 atmosphere_ground(Atmosphere layer, vec3 position_m) {
  vec3 up = normalize(position_m + turned(layer.to_world, vec3(0, u_air_radius_m, 0)));
  vec3 irradiance = sky_light(position_m, up);
  for (int light = 0; light < LIGHT_COUNT; ++light) {
    irradiance += direct_light(light, position_m) * saturate(dot(up, u_light_direction[light]));
  }
  return irradiance * layer.ground_albedo / PI;
}

// Under clouds the tables' sky and ground must be lit anew. The first turn of the loop is the sky
// along the ray or, below the horizon, the sky that veils the ground. The second is the ground.
Sample draw_atmosphere(Atmosphere layer, Ray ray) {
  vec3 local = air_local(ray.direction);
  float ground_share = air_sky(air_place(ray)).a;
  float straddle = air_pixel_height(ray) / 2.0;
  float sky_sine = max(local.y, u_air_horizon.x + straddle);
  float ground_sine = max(min(local.y, u_air_horizon.x - straddle), -1.0);
  vec2 heading = normalize(local.xz + vec2(1e-9, 0));
  vec3 radiance = vec3(0);
  for (int turn = 0; turn < (ground_share > 0.0 ? 2 : 1); ++turn) {
    float sine = turn == 0 ? sky_sine : ground_sine;
    vec2 level = heading * safe_sqrt(1.0 - sine * sine);
    ray.direction = turned(layer.to_world, vec3(level.x, sine, level.y));
    float ground_m = air_distance_to_shell_m(sine, 0.0);
    Air air = air_to(ray, turn == 0 ? FAR_M : ground_m);
    vec3 ground = air.transmittance * atmosphere_ground(layer, ray.direction * ground_m);
    radiance += turn == 0 ? air.inscatter * (1.0 - ground_share) : (air.inscatter + ground) * ground_share;
  }
  return Sample(radiance, vec3(0), FAR_M);
}
#else
Sample draw_atmosphere(Atmosphere layer, Ray ray) {
  return Sample(air_to_space(ray).inscatter, vec3(0), FAR_M);
}
#endif
