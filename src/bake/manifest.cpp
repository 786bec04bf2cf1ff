#include "bake/manifest.hpp"

#include <algorithm>
#include <nlohmann/json.hpp>

#include "bake/ibl.hpp"

namespace skybake {
namespace {

using nlohmann::ordered_json;

ordered_json listed(const dvec3& vector) {
  const dvec3 without_negative_zeros = vector + 0.0;
  return {without_negative_zeros.x, without_negative_zeros.y, without_negative_zeros.z};
}

ordered_json in_engine_terms(const dvec3& direction, double irradiance, const LightTerms& terms) {
  ordered_json light;
  light["toward_light"] = listed(terms.from_world * direction);
  light["light_direction"] = listed(terms.from_world * -direction);
  if (terms.rotation) {
    const dvec3 known(azimuth_deg_of(direction), elevation_deg_of(direction), 1);
    dvec3 angles;
    for (int i = 0; i < 3; ++i) {
      angles[i] = std::remainder(glm::dot((*terms.rotation)[i], known), 360);
    }
    light["rotation_deg"] = listed(angles);
  }
  light[terms.energy_name] = irradiance * terms.energy_per_irradiance;
  return light;
}

ordered_json describe_source(const LightSource& source, const FrameLight& frame,
                             const Target* target) {
  const Color& irradiance = source.irradiance_at_camera;
  const double peak = brightest_channel(irradiance);
  const double intensity = peak * frame.output_per_scene;
  ordered_json light;
  light["azimuth_deg"] = azimuth_deg_of(source.direction);
  light["elevation_deg"] = elevation_deg_of(source.direction);
  light["direction"] = listed(source.direction);
  light["color"] = listed(peak > 0 ? irradiance / peak : Color(0));
  light["intensity"] = intensity;
  if (frame.lighting.is_physical) {
    light["illuminance_lux"] = luminance(irradiance) / frame.lighting.scene_per_nit;
  }
  if (target != nullptr) {
    light["engine"] = in_engine_terms(source.direction, intensity, target->light);
  }
  return light;
}

}  // namespace

ordered_json describe_settings(const Plan& plan) {
  const RenderSettings& render = plan.render;
  ordered_json settings;
  if (plan.kind == OutputKind::bake) {
    settings["target"] = plan.target->name;
    settings["layout"] = plan.layout->name;
  }
  settings["format"] = plan.encoding.name;
  settings["size"] = {plan.size.x, plan.size.y};
  settings["depth"] = plan.encoding.depth;
  settings["units"] = render.in_nits ? "nits" : "scene";
  settings["quality"] = quality_names().at(int(render.quality));
  if (!render.only.empty()) settings["only"] = render.only;
  for (const std::string& type : render.hidden_types) settings["no_" + type] = true;
  if (plan.specular_px > 0) {
    settings["ibl"] = {{"format", plan.lighting_encoding.name},
                       {"size", plan.specular_px},
                       {"roughness", specular_roughness(*plan.target, plan.specular_px)}};
  }
  if (plan.preview_px > 0) settings["preview"] = true;
  return settings;
}

ordered_json describe_light(const FrameLight& light, const Target* target) {
  const Lighting& lighting = light.lighting;
  ordered_json members;
  members["exposure_scale"] = lighting.scene_per_nit * light.output_per_scene;
  members["sun"] = describe_source(lighting.sun, light, target);
  if (lighting.cloud_cover > 0) members["sun"]["cloud_cover"] = lighting.cloud_cover;
  if (lighting.moon) members["moon"] = describe_source(*lighting.moon, light, target);
  for (const LightSource& sun : lighting.further_suns) {
    members["further_suns"].push_back(describe_source(sun, light, target));
  }
  return members;
}

ordered_json describe_harmonics(std::span<const Color> harmonics) {
  ordered_json list;
  for (const Color& each : harmonics) list.push_back(listed(each));
  return list;
}

}  // namespace skybake
