#pragma once

#include <array>
#include <string>

#include "view/view.hpp"

namespace skybake {

struct Face {
  std::string name;
  dmat3 axes;  ///< As View::axes: the world directions of its right, its down and its centre.

  View view(int side_px) const { return {Projection::perspective, ivec2(side_px), axes, 90}; }
};

/// How the six pictures of a cube lie in the world, in the order px nx py ny pz nz.
using FaceSet = std::array<Face, 6>;

/// What a cube sampler reads when it is given the world direction. It looks mirrored in a viewer.
const FaceSet& raw_faces();
/// Sampled with (x, y, -z): unmirrored, with north on pz.
const FaceSet& flip_z_faces();
/// Sampled with (-x, y, z): unmirrored, with north on nz.
const FaceSet& flip_x_faces();
/// Sampled with (x, z, y).
const FaceSet& z_up_faces();
/// In the order rt lf up dn bk ft: Flip-Z with its top and bottom turned.
const FaceSet& quake_faces();

}  // namespace skybake
