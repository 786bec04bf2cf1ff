#pragma once

#include <map>
#include <string>

#include "gl/uniforms.hpp"

namespace skybake::gl {

/// llvmpipe reads a uniform anew for every eight pixels, at ten times the cost of a flat input: for
/// a simple sky, that is half of the frame. So there, the vertex shader reads them and hands them
/// on.
struct FlatInputs {
  std::string fragment_source;
  std::string vertex_source;  ///< Declares the uniforms, and defines hand_on_uniforms().
  /// From each uniform of the vertex shader to the one that it stands for.
  std::map<std::string, std::string> original_names;
};

/// Rewrites the reads of as many of `uniforms` as fit in `max_components`. A member of a struct is
/// taken if only one uniform has that type, since any parameter of the type is then that uniform.
FlatInputs with_flat_inputs(const std::string& fragment_source, const Uniforms& uniforms,
                            int max_components);

}  // namespace skybake::gl
