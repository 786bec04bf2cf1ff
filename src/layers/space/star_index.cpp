#include "layers/space/star_index.hpp"

#include <algorithm>
#include <utility>

namespace skybake {
namespace {

constexpr int records_per_row = 1024;

// The first and last cell that a cap touches along one side of a face; none if first > last.
ivec2 cell_span(double along, double depth, double sine_of_reach, int side) {
  const double middle = std::atan2(along, depth);
  const double half = std::asin(std::min(sine_of_reach / std::hypot(along, depth), 1.0));
  if (std::abs(middle) - half > pi / 4) return {0, -1};
  const auto cell = [&](double angle) {
    const double tangent = std::tan(std::clamp(angle, -pi / 4, pi / 4));
    return std::clamp(int((tangent + 1) / 2 * side), 0, side - 1);
  };
  return {cell(middle - half), cell(middle + half)};
}

// Pairs of a cell and a star that reaches into it.
std::vector<std::pair<int, int>> find_overlaps(const std::vector<StarRecord>& stars,
                                               double blur_rad, int side) {
  std::vector<std::pair<int, int>> overlaps;
  for (int star = 0; star < int(stars.size()); ++star) {
    const dvec3 direction = glm::vec3(stars[star].place);
    const double reach = blur_rad + stars[star].place.w;
    for (int face = 0; face < 6; ++face) {
      const int axis = face / 2;
      const double depth = face % 2 == 0 ? direction[axis] : -direction[axis];
      if (depth + reach < std::numbers::inv_sqrt3) continue;
      const ivec2 columns = cell_span(direction[(axis + 1) % 3], depth, reach, side);
      const ivec2 rows = cell_span(direction[(axis + 2) % 3], depth, reach, side);
      for (int row = rows[0]; row <= rows[1]; ++row) {
        for (int column = columns[0]; column <= columns[1]; ++column) {
          overlaps.emplace_back((face * side + row) * side + column, star);
        }
      }
    }
  }
  return overlaps;
}

}  // namespace

StarIndex make_star_index(const std::vector<StarRecord>& stars, double blur_rad) {
  const int side = std::clamp(int(1.3 / blur_rad), 4, 384);
  const auto overlaps = find_overlaps(stars, blur_rad, side);

  // A counting sort, which fills each cell's run from its end.
  std::vector<int> cells(std::size_t(6) * side * side);
  for (const auto& [cell, star] : overlaps) ++cells[cell];
  int total = 1;
  for (int& cell : cells) {
    if (cell > 0) cell = total += cell;
  }
  const std::vector<int> ends = cells;
  const gl::TextureSpec spec{.size = {records_per_row, total / records_per_row + 1, 1}};
  std::vector<glm::vec4> places(std::size_t(spec.size.y) * records_per_row, {0, 0, 1, 0});
  std::vector<glm::vec4> irradiances(places.size(), {0, 0, 0, 2});
  for (std::size_t left = overlaps.size(); left > 0; --left) {
    const auto [cell, star] = overlaps[left - 1];
    const bool is_last = cells[cell] == ends[cell];
    const int record = --cells[cell];
    places[record] = stars[star].place;
    irradiances[record] = stars[star].irradiance + glm::vec4(0, 0, 0, is_last ? 2 : 0);
  }

  StarIndex index{gl::Texture({.size = {side, 6 * side, 1}, .format = gl::Format::r32i}),
                  gl::Texture(spec), gl::Texture(spec)};
  index.cells.upload(cells.data());
  index.places.upload(places.data());
  index.irradiances.upload(irradiances.data());
  return index;
}

}  // namespace skybake
