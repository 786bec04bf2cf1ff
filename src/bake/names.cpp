#include "bake/names.hpp"

#include <fmt/format.h>

#include "bake/ibl.hpp"

namespace skybake {
namespace {

std::vector<fs::path> sky_files(const Plan& plan) {
  if (!plan.is_folder) return {plan.output};
  const Target& target = *plan.target;
  const std::string extension = '.' + plan.encoding.name;
  if (plan.layout->kind == Layout::Kind::tile) return {plan.output / ("tile" + extension)};
  if (plan.layout->kind != Layout::Kind::faces || plan.encoding.is_container()) {
    return {plan.output / (target.picture_name + extension)};
  }
  std::vector<fs::path> files;
  for (std::size_t i = 0; i < target.faces.size(); ++i) {
    files.push_back(plan.output / (target.face_prefixes[i] + target.faces[i].name + extension));
  }
  return files;
}

void add_lighting_files(const Plan& plan, std::vector<fs::path>& files) {
  const auto add = [&](const std::string& name) {
    files.push_back(
        companion_file(plan, fmt::format("ibl/{}.{}", name, plan.lighting_encoding.name)));
  };
  if (plan.lighting_encoding.is_container()) {
    add("specular");
    add("irradiance");
    return;
  }
  const std::size_t level_count = specular_roughness(*plan.target, plan.specular_px).size();
  for (std::size_t level = 0; level < level_count; ++level) {
    for (const Face& face : plan.target->faces)
      add(fmt::format("specular_m{}_{}", level, face.name));
  }
  for (const Face& face : plan.target->faces) add("irradiance_" + face.name);
}

}  // namespace

fs::path companion_file(const Plan& plan, const std::string& name) {
  if (plan.is_folder) return plan.output / name;
  return plan.output.parent_path() / (plan.output.stem().string() + '_' + name);
}

bool is_optifine_sky(const Plan& plan) {
  return plan.target != nullptr && plan.target->name == "minecraft" && plan.layout->name == "3x2";
}

std::vector<fs::path> name_files(const Plan& plan) {
  std::vector<fs::path> files = sky_files(plan);
  if (is_optifine_sky(plan)) files.push_back(fs::path(files[0]).replace_extension("properties"));
  if (plan.specular_px > 0) add_lighting_files(plan, files);
  if (plan.preview_px > 0) files.push_back(companion_file(plan, "preview.js"));
  return files;
}

}  // namespace skybake
