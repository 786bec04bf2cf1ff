Sample draw_atmosphere(Atmosphere layer, Ray ray) {
  return Sample(air_to_space(ray).inscatter, vec3(0), FAR_M);
}
