#pragma once

#include "golden/verdict.hpp"
#include "image/image.hpp"
#include "view/layouts.hpp"

namespace skybake {

/// The worst of a cube's twelve edges, in a picture that holds `faces` in the cells of `grid`. An
/// edge may step 1.5 times as much as the texels just inside it do, and `limit_codes` more.
Finding seam_finding(const Image& cube, const FaceSet& faces, const Layout& grid,
                     double limit_codes);

}  // namespace skybake
