#pragma once

#include "layers/cloud/deck.hpp"
#include "layers/context.hpp"

namespace skybake {

/// The members of `Deck` in shaders/light/deck.glsl that say where a deck lies.
gl::Uniforms deck_placement(const Deck& deck);

/// The mean shares of a beam and of diffuse light that cross a deck.
dvec2 light_passed(const Deck& deck);

/// Adds a deck to the light interface: its shadow, its shafts and its share in the sky's light.
void add_deck_shade(LayerContext& context, const Deck& deck, const gl::Texture& light);

}  // namespace skybake
