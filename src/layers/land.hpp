#pragma once

namespace skybake {

/// Mountains are seen from this far above their feet, wherever the camera is. As MOUNTAINS_EYE_M in
/// shaders/layers/mountains/terrain.glsl.
inline constexpr double eye_above_land_m = 420;

}  // namespace skybake
