#pragma once

#include <string>
#include <vector>

#include "layers/context.hpp"

namespace skybake {

/// A layer that has a pass of its own, whose result a stage reads as the uniform `name`.
struct ConfinedLayer {
  std::string name;
  Cap cap;
  std::string source;  ///< Defines draw_layer(), and includes all that it needs.
  gl::Uniforms uniforms;
};

/// One shader's share of the layers.
struct Stage {
  std::string source;  ///< Defines draw_layers(), and includes all that it needs.
  gl::Uniforms uniforms;
  std::vector<ConfinedLayer> confined;
};

/// Fuses prepared layers, listed back to front, into as few shaders as can hold them. The stages
/// run from the back, and there is always at least one.
std::vector<Stage> build_stages(std::vector<const LayerContext*> layers, const Lighting& lighting,
                                int max_samplers);

}  // namespace skybake
