#pragma once

#include <vector>

#include "bake/plan.hpp"

namespace skybake {

/// One picture, and the views that fill it.
struct Sheet {
  struct Part {
    View view;
    ivec2 origin{0};
  };
  ivec2 size{0};
  std::vector<Part> parts;
};

/// The sky's pictures. Those of a frame follow the camera of `sky`.
std::vector<Sheet> sheets_of(const Plan& plan, const Sky& sky);
std::vector<Sheet> face_sheets(const FaceSet& faces, int side_px);

}  // namespace skybake
