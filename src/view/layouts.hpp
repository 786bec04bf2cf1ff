#pragma once

#include <array>
#include <string>
#include <string_view>
#include <vector>

#include "view/face_sets.hpp"

namespace skybake {

/// Where a face lies in a picture that holds all six.
struct Cell {
  ivec2 at{0};             ///< Column and row, from the top left.
  bool is_turned = false;  ///< By 180 degrees.
};

struct Layout {
  enum class Kind { faces, grid, equirect, tile };

  std::string name;
  Kind kind = Kind::grid;
  ivec2 extent{1, 1};         ///< The picture's width and height, in sides of a face.
  std::array<Cell, 6> cells;  ///< Of a grid, in the order of a FaceSet.
};

const std::vector<Layout>& layouts();
std::vector<std::string> layout_names();
/// Throws InputError, with the nearest name, if there is none.
const Layout& layout_named(std::string_view name);

/// `faces` as they lie in the cells of a grid: those that it turns are turned.
FaceSet faces_in_grid(const FaceSet& faces, const Layout& grid);

/// A panorama with the azimuth `centre_deg` in its middle. It is never mirrored.
View panorama_view(ivec2 size, double centre_deg);

}  // namespace skybake
