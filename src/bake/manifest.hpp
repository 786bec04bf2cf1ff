#pragma once

#include <nlohmann/json_fwd.hpp>
#include <span>

#include "bake/plan.hpp"

namespace skybake {

/// The manifest's `settings`.
nlohmann::ordered_json describe_settings(const Plan& plan);

/// Its `exposure_scale`, `sun` and `moon`. A `target` adds each light in the engine's own terms.
nlohmann::ordered_json describe_light(const FrameLight& light, const Target* target);

/// Its `sh9`.
nlohmann::ordered_json describe_harmonics(std::span<const Color> harmonics);

}  // namespace skybake
