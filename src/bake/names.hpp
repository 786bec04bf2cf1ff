#pragma once

#include <vector>

#include "bake/plan.hpp"

namespace skybake {

/// In the output folder, or beside the output file and named after it.
fs::path companion_file(const Plan& plan, const std::string& name);

/// Such a picture is followed by the `.properties` file that makes OptiFine load it.
bool is_optifine_sky(const Plan& plan);

/// The sky's pictures and their properties, the specular chain, the irradiance, and the preview's
/// script, as far as the plan has them.
std::vector<fs::path> name_files(const Plan& plan);

}  // namespace skybake
