#include "layers/paint.hpp"

#include "layers/context.hpp"

namespace skybake {

FieldTable Paint::with_fields(FieldTable table) {
  table.insert(
      table.end(),
      {field::color("lit_color", lit_color, "Replaces the colour of the lit parts."),
       field::color("shadow_color", shadow_color, "Replaces the colour of the shaded parts."),
       field::number("softness", softness, field::unit_range, "From cut-out edges to wisps."),
       field::integer("bands", bands, {0, 16}, "Flat tones of shading; 0 is smooth.")});
  return table;
}

void Paint::prepare(LayerContext& context) const {
  const auto with_weight = [](const std::optional<Color>& color) {
    return color ? dvec4(*color, 1) : dvec4(0);
  };
  if (lit_color || shadow_color) context.define("PAINTS_COLORS");
  if (bands > 0) context.define("PAINTS_BANDS");
  context.set("lit_color", with_weight(lit_color));
  context.set("shadow_color", with_weight(shadow_color));
  context.set("eases_to_white", context.lighting.is_physical || lit_color ? 0.0 : 1.0);
}

}  // namespace skybake
