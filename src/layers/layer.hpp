#pragma once

#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "fields/field.hpp"
#include "layers/scene.hpp"

namespace skybake {

class LayerContext;
struct LayerType;
struct Lighting;

/// One layer's settings at one instant. It holds no GL state: that lives in the context's cache.
/// A type is src/layers/types/NAME.cpp, which defines `LayerType NAME_type()`, and
/// shaders/layers/NAME.glsl, which defines `Sample draw_NAME(CamelCaseName layer, Ray ray)`.
class Layer {
 public:
  virtual ~Layer() = default;

  const LayerType* type = nullptr;
  std::string name;
  bool enabled = true;
  double opacity = 1;
  int seed = 0;
  dvec3 rotation_deg{0};
  Rate spin_dps;
  dvec3 spin_axis{0, 1, 0};

  /// The fields above, which every layer has.
  FieldTable common_fields();
  /// The type's own fields. Their numbers, colours and flags reach the shader's struct.
  virtual FieldTable fields() = 0;
  /// Rules that span fields, and reasons why the layer cannot loop. Needs no GL.
  virtual void check(const Scene& /*scene*/, Complaints& /*complaints*/) const {}
  /// Reads its files as drawing does, and throws the same InputError. Slow, but needs no GL.
  virtual void check_files(const Scene& /*scene*/) const {}

  // The steps of a frame. Each is taken for all layers before the next begins.

  /// Colours, moves or adds light sources.
  virtual void place_lights(const Scene& /*scene*/, Lighting& /*lighting*/) const {}
  /// Defines the light interface. Called on one backdrop only.
  virtual void supply_light(LayerContext& /*context*/) const {}
  /// Makes shadows that other layers read through the light interface.
  virtual void cast_shade(LayerContext& /*context*/) const {}
  /// Runs the layer's own passes, and sets what its shader needs beyond the fields.
  virtual void prepare(LayerContext& /*context*/) const {}

  /// From the layer's own axes to the world's: `rotation_deg`, then the spin.
  dmat3 to_world() const;
  dmat3 to_local() const { return glm::transpose(to_world()); }
  /// Mixes the preset's seed, the layer's seed and its name, so that twin layers differ.
  unsigned mixed_seed(const Scene& scene) const;
};

enum class Role {
  painted_backdrop,   ///< Supplies the light, unless there is a physical backdrop.
  physical_backdrop,  ///< Supplies the light, and hides only backdrops and pictures.
  picture,    ///< Keeps its place in the list; the first supplies light if no backdrop does.
  celestial,  ///< Beyond the air.
  distant,    ///< Keeps its place in the list.
  placed,     ///< Ordered by distance among its placed neighbours in the list.
};

/// Such a layer applies the air itself, so it is drawn over an atmosphere that is listed after it.
inline bool applies_air(Role role) {
  return role == Role::celestial || role == Role::distant || role == Role::placed;
}

struct LayerType {
  std::string_view name;
  std::string_view summary;
  Role role = Role::distant;
  std::unique_ptr<Layer> (*construct)() = nullptr;
  bool needs_depth = false;  ///< Its shader reads Ray::end_m, which costs a pass.
  std::optional<int> most_in_a_sky;

  /// A layer with the type's defaults.
  std::unique_ptr<Layer> create() const;
};

template <class Concrete>
std::unique_ptr<Layer> construct() {
  return std::make_unique<Concrete>();
}

const std::vector<LayerType>& layer_types();
/// Null if there is none.
const LayerType* find_layer_type(std::string_view name);

}  // namespace skybake
