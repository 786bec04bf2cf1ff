#pragma once

#include <optional>

#include "support/math.hpp"

// A distant block is drawn from a picture that was taken from nearly the same place. Places and
// lights snap to fixed lattices, so no frame depends on the one before.
namespace skybake::block {

/// Where a block's picture is taken from, in cells from its centre, and what that picture spans.
struct Impostor {
  dvec3 eye;
  dmat3 axes;    ///< Columns: the picture's two directions, and toward the centre.
  dvec2 corner;  ///< Corner and span are tangents.
  dvec2 span;
  double pixel_rad;
  ivec2 size;
};

/// A direction within `step_rad` of the given one, and the same for most of its neighbours.
dvec3 snapped(const dvec3& direction, double step_rad);

/// Nothing if the eye is too near, or if the picture would be too large to pay.
std::optional<Impostor> impostor_for(const dvec3& eye, const dvec3& half_size, double step_rad,
                                     double pixel_rad);

}  // namespace skybake::block
