#include "view/layouts.hpp"

#include "support/errors.hpp"
#include "support/text.hpp"

namespace skybake {

const std::vector<Layout>& layouts() {
  using enum Layout::Kind;
  static const std::vector<Layout> all{
      {"faces", faces},
      {"cross", grid, {4, 3}, {{{{2, 1}}, {{0, 1}}, {{1, 0}}, {{1, 2}}, {{1, 1}}, {{3, 1}}}}},
      {"vcross",
       grid,
       {3, 4},
       {{{{2, 1}}, {{0, 1}}, {{1, 0}}, {{1, 2}}, {{1, 1}}, {{1, 3}, true}}}},
      {"strip", grid, {6, 1}, {{{{0, 0}}, {{1, 0}}, {{2, 0}}, {{3, 0}}, {{4, 0}}, {{5, 0}}}}},
      {"vstrip", grid, {1, 6}, {{{{0, 0}}, {{0, 1}}, {{0, 2}}, {{0, 3}}, {{0, 4}}, {{0, 5}}}}},
      {"3x2", grid, {3, 2}, {{{{0, 0}}, {{1, 0}}, {{2, 0}}, {{0, 1}}, {{1, 1}}, {{2, 1}}}}},
      {"2x3", grid, {2, 3}, {{{{0, 0}}, {{1, 0}}, {{0, 1}}, {{1, 1}}, {{0, 2}}, {{1, 2}}}}},
      {"equirect", equirect, {4, 2}},
      {"tile", tile}};
  return all;
}

std::vector<std::string> layout_names() {
  std::vector<std::string> names;
  for (const Layout& layout : layouts()) names.push_back(layout.name);
  return names;
}

const Layout& layout_named(std::string_view name) {
  for (const Layout& layout : layouts()) {
    if (layout.name == name) return layout;
  }
  throw InputError("There is no layout \"{}\". {}", name, suggest(name, layout_names()));
}

FaceSet faces_in_grid(const FaceSet& faces, const Layout& grid) {
  FaceSet placed = faces;
  for (std::size_t i = 0; i < placed.size(); ++i) {
    if (!grid.cells[i].is_turned) continue;
    placed[i].axes[0] *= -1;
    placed[i].axes[1] *= -1;
  }
  return placed;
}

View panorama_view(ivec2 size, double centre_deg) {
  const dmat3 axes(direction_at(centre_deg + 90, 0), dvec3(0, -1, 0), direction_at(centre_deg, 0));
  return {Projection::equirect, size, axes};
}

}  // namespace skybake
