#include "common/gradient.glsl"
#include "common/ray.glsl"

Sample draw_gradient(Gradient layer, Ray ray) {
  return Sample(gradient_color(layer.table, turned(layer.to_local, ray.direction).y), vec3(0), FAR_M);
}
