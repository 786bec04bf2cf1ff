#ifdef CLOUD_SHADE
vec3 atmosphere_ground(Atmosphere layer, vec3 position_m) {
  vec3 up = normalize(position_m + turned(layer.to_world, vec3(0, u_air_radius_m, 0)));
  vec3 irradiance = sky_light(position_m, up);
  for (int light = 0; light < LIGHT_COUNT; ++light) {
    irradiance += direct_light(light, position_m) * saturate(dot(up, u_light_direction[light]));
  }
  return irradiance * min(layer.ground_albedo * layer.ground_tint, 1.0) / PI;
}

// Under clouds the tables' sky, ground and veil must each be lit anew.
Sample draw_atmosphere(Atmosphere layer, Ray ray) {
  AirPlace place = air_place(ray);
  float ground_share = air_sky(place).a;
  float veil = saturate(1.0 - place.sky - ground_share);
  vec3 horizon = mix(air_sky(AirPlace(place.azimuth, 0.0, 1.0)).rgb,
                     texelFetch(u_decks_glow, ivec2(0), 0).rgb, layer.cloud_cover);
  float ground_m = air_distance_to_shell_m(min(air_local(ray.direction).y, u_air_horizon.x), 0.0);
  Air air = air_to(ray, place.sky > 0.0 ? FAR_M : ground_m);
  vec3 ground = air.transmittance * atmosphere_ground(layer, ray.direction * ground_m);
  return Sample(mix(air.inscatter, horizon, veil) + ground * ground_share, vec3(0), FAR_M);
}
#else
Sample draw_atmosphere(Atmosphere layer, Ray ray) {
  return Sample(air_to_space(ray).inscatter, vec3(0), FAR_M);
}
#endif
