#pragma once

#include <vector>

#include "gl/cache.hpp"
#include "gl/gpu.hpp"
#include "layers/cloud/kinds.hpp"
#include "layers/drift.hpp"

namespace skybake {

/// A deck of cloud at one instant, in its own axes.
struct Deck {
  const CloudKind& kind;
  double coverage;
  double base_m;
  double thickness_m;
  double scale;
  double extinction_per_m;
  unsigned seed;
  std::vector<DriftCopy> copies;
  dmat3 to_local;
  dvec3 camera_m;  ///< Like all of a deck's vectors: east, south and up in its own axes.
  dvec3 to_light;

  double tile_m() const { return kind.tile_m * scale; }
  double lobe_m() const { return std::fmin(kind.lobe_m * scale, thickness_m); }
  /// Where the clouds are widest.
  double waist_m() const { return base_m + kind.belly * thickness_m; }
  /// The voxels reach past the base and the top, for the detail that stands out there.
  double margin_m() const {
    return 0.4 * lobe_m() + (kind.is_cirrus ? 0 : 0.5 * thickness_m / kind.voxels.z);
  }
  double floor_m() const { return base_m - margin_m(); }
  double depth_m() const { return thickness_m + 2 * margin_m(); }
  dvec3 box_m() const { return {tile_m(), tile_m(), depth_m()}; }
  /// How far the voxels have drifted. A lone copy carries them along, so that wind costs nothing.
  dvec2 travel_m() const { return copies.size() == 1 ? copies[0].travel_m : dvec2(0); }
};

/// For each copy: where it lies in the tile, the phase of a cycle of `period_s`, and its weight.
std::vector<dvec4> copies_in_tile(const Deck& deck, double period_s);

/// One tile of a deck, as volumes whose axes are east, south and up.
struct DeckVolumes {
  /// Metres inside the cloud's rough surface, and wispiness.
  const gl::Texture& shape;
  /// Diffuse transmittances: toward the light, upward, downward, and through the cloud round about.
  const gl::Texture& light;
};

/// Bakes only what the cache lacks.
DeckVolumes bake_deck(gl::Gpu& gpu, gl::Cache& cache, const Deck& deck);

}  // namespace skybake
