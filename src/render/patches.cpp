#include "render/patches.hpp"

#include <algorithm>

#include "render/view_pass.hpp"

namespace skybake {
namespace {

constexpr int cell_px = 16;
constexpr double margin_px = 4;                       // Room for an anti-aliased edge.
constexpr std::size_t max_cached_pixels = 2'500'000;  // 50 MB.

// From the axis to `pixels` beyond the rim. A chord, unlike a cosine, is exact for small caps.
double widened_chord(const Cap& cap, const View& view, double pixels) {
  const double radius_rad = cap.radius_rad + pixels * view.widest_pixel_rad();
  return radius_rad < pi ? 2 * std::sin(radius_rad / 2) : 3;
}

}  // namespace

void Patches::start_frame() {
  cache_.drop_unused();
  cached_pixels_ = 0;
}

void Patches::draw(const std::vector<ConfinedLayer>& layers, const View& view,
                   const Tiles::Tile& tile, gl::Uniforms& uniforms) {
  uncached_.clear();
  for (const ConfinedLayer& layer : layers) {
    const Rect rect = covered_part(layer.cap, view, tile);
    const auto make = [&] { return draw_patch(layer, view, rect); };
    const gl::Key key(layer.source, gl::bytes_of(layer.uniforms), view.projection,
                      gl::bytes_of(view_uniforms(view)), layer.cap, rect);
    cached_pixels_ += std::size_t(rect.size.x) * rect.size.y;
    const Patch& patch = cached_pixels_ <= max_cached_pixels ? cache_.get(key, make)
                                                             : uncached_.emplace_back(make());
    gl::add_uniforms(
        uniforms,
        {{".color", &patch.color}, {".distance_m", &patch.distance_m}, {".origin", rect.origin}},
        layer.name);
  }
}

// The view's shader gives the directions of a coarse grid, so that no projection is written twice.
Patches::Rect Patches::covered_part(const Cap& cap, const View& view, const Tiles::Tile& tile) {
  const ivec2 cells = (view.size + cell_px - 1) / cell_px;
  gl::Uniforms uniforms = view_uniforms(view);
  const auto& directions =
      cache_.get(gl::Key("cell directions", view.projection, gl::bytes_of(uniforms)), [&] {
        const gl::Texture texture({.size = {cells, 1}});
        uniforms["u_cell_px"] = cell_px;
        gpu_.draw(view_source(view) + gl::include("render/cells.glsl"), uniforms, {&texture});
        return texture.read();
      });

  const ivec2 end = tile.origin + tile.size;
  const double reach = widened_chord(cap, view, margin_px + 0.75 * cell_px);
  ivec2 first = end;
  ivec2 last = tile.origin;
  for (int y = tile.origin.y / cell_px; y * cell_px < end.y; ++y) {
    for (int x = tile.origin.x / cell_px; x * cell_px < end.x; ++x) {
      if (glm::distance(dvec3(directions[y * cells.x + x]), cap.axis) > reach) continue;
      first = glm::min(first, ivec2(x, y) * cell_px - 1);
      last = glm::max(last, ivec2(x + 1, y + 1) * cell_px + 1);
    }
  }
  if (first == end) return {tile.origin, ivec2(1)};
  first = glm::max(first, tile.origin);
  return {first, glm::min(last, end) - first};
}

Patches::Patch Patches::draw_patch(const ConfinedLayer& layer, const View& view, const Rect& rect) {
  Patch patch{gl::Texture({{rect.size, 1}, gl::Format::rgba32f}),
              gl::Texture({{rect.size, 1}, gl::Format::r32f})};
  gl::Uniforms uniforms = layer.uniforms;
  gl::add_uniforms(uniforms, view_uniforms(view));
  uniforms["u_origin"] = rect.origin;
  uniforms["u_cap"] = dvec4(layer.cap.axis, widened_chord(layer.cap, view, margin_px));
  gpu_.draw(view_source(view) + layer.source + gl::include("render/patch.glsl"), uniforms,
            {&patch.color, &patch.distance_m});
  return patch;
}

}  // namespace skybake
