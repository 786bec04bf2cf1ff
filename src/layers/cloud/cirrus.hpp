#pragma once

#include "layers/cloud/deck.hpp"

namespace skybake {

/// A deck of ice, which is one map of fibres and no volume.
struct Cirrus {
  /// The members that shaders/layers/cloud_volume/cirrus.glsl reads.
  gl::Uniforms members;
  const gl::Texture& light;  ///< As in DeckVolumes.
};

Cirrus bake_cirrus(gl::Gpu& gpu, gl::Cache& cache, const Deck& deck);

}  // namespace skybake
