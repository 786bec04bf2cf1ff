#pragma once

#include <cstddef>
#include <map>
#include <string>
#include <vector>

#include "layers/context.hpp"

namespace skybake {

/// One shader's share of the layers. Each pass but the last draws a patch for a later one to read.
struct Pass {
  std::string source;  ///< Defines draw_layers(), and includes all that it needs.
  gl::Uniforms uniforms;
  std::map<std::string, std::size_t> patches;  ///< From a uniform to the pass that fills it.
  Cap cap{{0, 1, 0}, pi};                      ///< It is clear beyond this.
};

/// Fuses prepared layers, listed back to front, into passes. There is always at least one.
std::vector<Pass> build_passes(std::vector<const LayerContext*> layers, const Lighting& lighting,
                               int max_samplers);

}  // namespace skybake
