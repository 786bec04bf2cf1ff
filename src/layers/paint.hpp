#pragma once

#include <optional>

#include "fields/field.hpp"

namespace skybake {

class LayerContext;

/// The colours that cloud layers take when a sky must match a painting.
struct Paint {
  std::optional<Color> lit_color;
  std::optional<Color> shadow_color;
  double softness = 0.5;
  int bands = 0;

  FieldTable with_fields(FieldTable table);
  /// Sets `lit_color` and `shadow_color` as vec4s, and `eases_to_white`, for common/paint.glsl.
  void prepare(LayerContext& context) const;
};

}  // namespace skybake
