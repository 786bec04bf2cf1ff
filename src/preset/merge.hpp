#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "fields/json.hpp"

namespace skybake {

/// A layer's `name`, or else its `type`.
std::string name_of_layer(const Json& layer);
std::vector<std::string> names_of_layers(const Json& layers);

/// What forms_of() calls an object: a section by its key, and a layer by its type.
std::string owner_name(const Json& object);

/// Lays one member over an object. Objects merge, null removes, and a new form replaces the old.
void merge_member(Json& object, Json member);

/// Lays one layer over a list. It merges into the layer of its name, or else goes last.
void merge_layer(Json& layers, Json layer, Problems& problems);

/// Lays a whole preset over the one that it extends, which may be an empty object.
void merge_preset(Json& base, Json preset, Problems& problems);

/// Moves each layer that has `before`, and drops that key.
void order_layers(Json& layers, Problems& problems);

}  // namespace skybake
