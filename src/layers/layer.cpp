#include "layers/layer.hpp"

#include <algorithm>

#include "support/random.hpp"

namespace skybake {

#define SKYBAKE_LAYER(name) LayerType name##_type();
#include "layer_types.inc"
#undef SKYBAKE_LAYER

const std::vector<LayerType>& layer_types() {
#define SKYBAKE_LAYER(name) name##_type(),
  static const std::vector<LayerType> types{
#include "layer_types.inc"
  };
#undef SKYBAKE_LAYER
  return types;
}

const LayerType* find_layer_type(std::string_view name) {
  const auto found = std::ranges::find(layer_types(), name, &LayerType::name);
  return found == layer_types().end() ? nullptr : &*found;
}

std::unique_ptr<Layer> LayerType::create() const {
  std::unique_ptr<Layer> layer = construct();
  layer->type = this;
  layer->name = name;
  return layer;
}

FieldTable Layer::common_fields() {
  return {
      field::text("name", name, "A unique name; the type by default."),
      field::flag("enabled", enabled, "Whether the layer is there at all."),
      field::number("opacity", opacity, field::unit_range, "Fades the whole layer."),
      field::integer("seed", seed, {-2147483647, 2147483647}, "Varies this layer's shapes."),
      field::vector("rotation_deg", rotation_deg, field::any_angle_deg, "Yaw, pitch and roll."),
      field::rate("spin_dps", spin_dps, {-3600, 3600},
                  "Degrees a second, anticlockwise seen from the tip of `spin_axis`."),
      field::direction("spin_axis", spin_axis, "The axis of the spin."),
  };
}

dmat3 Layer::to_world() const {
  return rotation_about(spin_axis, spin_dps.integral) *
         rotation_from_angles(rotation_deg.x, rotation_deg.y, rotation_deg.z);
}

unsigned Layer::mixed_seed(const Scene& scene) const {
  unsigned mixed = Random(std::uint64_t(unsigned(scene.seed)) << 32 | unsigned(seed)).next_bits();
  for (const unsigned char letter : name) mixed = Random(mixed ^ letter).next_bits();
  return mixed;
}

}  // namespace skybake
