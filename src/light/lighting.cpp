#include "light/lighting.hpp"

#include <fmt/format.h>

#include "gl/program.hpp"

namespace skybake {

std::vector<LightSource> Lighting::lights() const {
  // By 6 degrees down the sun has left even the highest clouds in sight.
  LightSource key = sun;
  if (moon && sun_depth_deg > 6) {
    const double risen = glm::smoothstep(6.0, 9.0, sun_depth_deg);
    key = *moon;
    key.irradiance *= risen;
    key.irradiance_at_camera *= risen;
  }
  std::vector<LightSource> all{key};
  all.insert(all.end(), further_suns.begin(), further_suns.end());
  return all;
}

std::string Lighting::shader_source() const {
  return fmt::format("{}#define LIGHT_COUNT {}\n{}{}", defines, 1 + further_suns.size(),
                     gl::include("light/interface.glsl"), supplier_source);
}

gl::Uniforms Lighting::shader_uniforms() const {
  std::vector<dvec3> directions;
  std::vector<dvec3> irradiances;
  for (const LightSource& light : lights()) {
    directions.push_back(light.direction);
    irradiances.push_back(light.irradiance);
  }
  gl::Uniforms all = uniforms;
  all["u_light_direction"] = directions;
  all["u_light_irradiance"] = irradiances;
  return all;
}

}  // namespace skybake
