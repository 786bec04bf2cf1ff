#include "render/patches.hpp"

#include <algorithm>

#include "render/view_pass.hpp"

namespace skybake {
namespace {

constexpr int cell_px = 16;
constexpr double margin_px = 4;  // Room for an anti-aliased edge.
constexpr double cell_reach_px = margin_px + 0.75 * cell_px;
constexpr std::size_t max_kept_pixels = 5'000'000;  // 100 MB.

ivec2 cells_in(const View& view) { return (view.size + cell_px - 1) / cell_px; }

// From the axis to `pixels` beyond the rim. A chord, unlike a cosine, is exact for small caps.
double widened_chord(const Cap& cap, const View& view, double pixels) {
  const double radius_rad = cap.radius_rad + pixels * view.widest_pixel_rad();
  return radius_rad < pi ? chord_of(radius_rad) : 3;
}

}  // namespace

void Patches::start_frame() {
  cache_.drop_unused();
  kept_pixels_ = 0;
}

const gl::Texture& Patches::draw(std::vector<Pass>& passes, const View& view,
                                 const Tiles::Tile& tile) {
  if (transient_.size() < passes.size()) transient_.resize(passes.size());
  std::vector<const Patch*> drawn;
  for (Pass& pass : passes) {
    for (const auto& [name, index] : pass.patches) {
      const Patch& patch = *drawn.at(index);
      gl::add_uniforms(pass.uniforms,
                       {{".color", &patch.color},
                        {".nearness_per_m", &patch.nearness_per_m},
                        {".origin", patch.rect.origin},
                        {".size", patch.rect.size}},
                       name);
    }
    if (&pass == &passes.back()) break;
    const Rect rect = covered_part(pass.cap, view, {tile.origin, tile.size});
    drawn.push_back(&patch_of(pass, view, rect, transient_[drawn.size()]));
  }
  return draw_last(passes.back(), tile);
}

// A result is kept only when it is asked for a second time: stills and moving views need no memory.
bool Patches::is_worth_keeping(const gl::Key& key, ivec2 size) {
  bool is_new = false;
  cache_.get(gl::Key("seen", key), [&] { return is_new = true; });
  if (!is_new) kept_pixels_ += std::size_t(size.x) * size.y;
  return !is_new && kept_pixels_ <= max_kept_pixels;
}

const Patches::Patch& Patches::patch_of(const Pass& pass, const View& view, const Rect& rect,
                                        std::unique_ptr<Patch>& transient) {
  const gl::Key key("patch", rect, gl::bytes_of(pass.uniforms), pass.cap, pass.source);
  if (is_worth_keeping(key, rect.size)) {
    return *cache_.get(key, [&] { return draw_patch(pass, view, rect, nullptr); });
  }
  transient = draw_patch(pass, view, rect, std::move(transient));
  return *transient;
}

const gl::Texture& Patches::draw_last(Pass& pass, const Tiles::Tile& tile) {
  pass.uniforms["u_tile_origin"] = tile.origin;
  const auto draw_into = [&](const gl::Texture& target) {
    gpu_.draw(pass.source, pass.uniforms, {&target}, {.extent = tile.size});
  };
  const gl::Format format = tile.output.spec().format;
  const gl::Key key("tile", tile.size, format, gl::bytes_of(pass.uniforms), pass.source);
  if (!is_worth_keeping(key, tile.size)) {
    draw_into(tile.output);
    return tile.output;
  }
  return cache_.get(key, [&] {
    gl::Texture kept({{tile.size, 1}, format});
    draw_into(kept);
    return kept;
  });
}

// The view's shader gives the directions of a coarse grid, so that no projection is written twice.
const std::vector<glm::vec4>& Patches::cell_directions(const View& view) {
  gl::Uniforms uniforms = view_uniforms(view);
  return cache_.get(gl::Key("cell directions", view.projection, gl::bytes_of(uniforms)), [&] {
    const gl::Texture texture({.size = {cells_in(view), 1}});
    uniforms["u_cell_px"] = cell_px;
    gpu_.draw(view_define(view) + gl::include("render/cells.glsl"), uniforms, {&texture});
    return texture.read();
  });
}

ivec2 Patches::partly_covered_rows(const Cap& cap, const View& view) {
  const double solid_rad = std::max(cap.solid_rad - cell_reach_px * view.widest_pixel_rad(), 0.0);
  const std::vector<glm::vec4>& directions = cell_directions(view);
  const auto last_open = std::find_if(directions.rbegin(), directions.rend(), [&](glm::vec4 each) {
    return solid_rad == 0 || glm::dot(dvec3(each), cap.axis) < std::cos(solid_rad);
  });
  const int columns = cells_in(view).x;
  const int open_cells = int(directions.rend() - last_open + columns - 1) / columns;
  const int end = std::min(open_cells * cell_px, view.size.y);
  const Rect covered = covered_part(cap, view, {{0, 0}, view.size});
  return {covered.size == ivec2(1) && view.size != ivec2(1) ? end : std::min(covered.origin.y, end),
          end};
}

Patches::Rect Patches::covered_part(const Cap& cap, const View& view, const Rect& area) {
  if (cap.radius_rad >= pi) return area;
  const ivec2 cells = cells_in(view);
  const std::vector<glm::vec4>& directions = cell_directions(view);
  const ivec2 end = area.origin + area.size;
  const double reach = widened_chord(cap, view, cell_reach_px);
  ivec2 first = end;
  ivec2 last = area.origin;
  for (int y = area.origin.y / cell_px; y * cell_px < end.y; ++y) {
    for (int x = area.origin.x / cell_px; x * cell_px < end.x; ++x) {
      if (glm::distance(dvec3(directions[y * cells.x + x]), cap.axis) > reach) continue;
      first = glm::min(first, ivec2(x, y) * cell_px - 4);
      last = glm::max(last, ivec2(x + 1, y + 1) * cell_px + 1);
    }
  }
  if (first == end) return {area.origin, ivec2(1)};
  first = glm::max(first, area.origin);
  return {first, glm::min(last, end) - first};
}

std::unique_ptr<Patches::Patch> Patches::draw_patch(const Pass& pass, const View& view,
                                                    const Rect& rect,
                                                    std::unique_ptr<Patch> patch) {
  // See patch_texel() in shaders/render/stack.glsl.
  const ivec2 blocks = (rect.size + 3) / 4;
  const ivec2 extent(16 * std::min(blocks.x, 16), (blocks.x + 15) / 16 * blocks.y);
  // llvmpipe compiles a shader again when a texture's side is, or is no longer, a power of two.
  const ivec3 size(256, extent.y | 3, 1);
  if (!patch || patch->color.spec().size.y < size.y) {
    patch = std::make_unique<Patch>(
        Patch{gl::Texture({size, gl::Format::rgba32f}), gl::Texture({size, gl::Format::r32f})});
  }
  patch->rect = rect;
  gl::Uniforms uniforms = pass.uniforms;
  uniforms["u_origin"] = rect.origin;
  uniforms["u_height"] = rect.size.y;
  uniforms["u_cap"] = dvec4(pass.cap.axis, widened_chord(pass.cap, view, margin_px));
  gpu_.draw(pass.source + gl::include("render/patch.glsl"), uniforms,
            {&patch->color, &patch->nearness_per_m}, {.extent = extent});
  return patch;
}

}  // namespace skybake
