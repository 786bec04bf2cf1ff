// The light where no backdrop supplies it: no air, no ground, and a little fill.
vec3 beam_transmittance(vec3 position_m, vec3 toward) { return vec3(1); }
vec3 clear_sky_light(vec3 position_m, vec3 normal) { return vec3(0.15 * PI); }
Air clear_air_to(Ray ray, float distance_m) { return Air(vec3(0), vec3(1)); }
Air air_to_space(Ray ray) { return Air(vec3(0), vec3(1)); }
