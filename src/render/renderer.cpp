#include "render/renderer.hpp"

#include <algorithm>
#include <list>

#include "light/painted.hpp"
#include "render/display.hpp"
#include "render/passes.hpp"
#include "render/patches.hpp"
#include "render/tiles.hpp"
#include "render/view_pass.hpp"

namespace skybake {
namespace {

const LayerContext* last_with_role(const std::list<LayerContext>& layers, Role role) {
  const auto found = std::find_if(layers.rbegin(), layers.rend(), [&](const LayerContext& each) {
    return each.layer().type->role == role;
  });
  return found == layers.rend() ? nullptr : &*found;
}

void supply_light(std::list<LayerContext>& layers, Lighting& lighting) {
  const LayerContext* supplier = last_with_role(layers, Role::physical_backdrop);
  if (supplier == nullptr) supplier = last_with_role(layers, Role::painted_backdrop);
  for (const LayerContext& layer : layers) {
    if (supplier == nullptr && layer.layer().type->role == Role::picture) supplier = &layer;
  }
  if (supplier == nullptr) supply_vacuum_light(lighting);
  for (LayerContext& layer : layers) {
    if (&layer == supplier) layer.layer().supply_light(layer);
  }
}

bool has_solid_part(const LayerContext& layer) {
  const std::optional<Cap>& cap = layer.cap();
  return cap && cap->solid_rad > 0 && layer.layer().opacity == 1;
}

bool is_drawn(const Layer& layer, const RenderSettings& settings) {
  const auto holds = [](const std::vector<std::string>& names, std::string_view name) {
    return std::ranges::find(names, name) != names.end();
  };
  return (settings.only.empty() || holds(settings.only, layer.name)) &&
         !holds(settings.hidden_types, layer.type->name);
}

}  // namespace

struct Renderer::State {
  gl::Gpu& gpu;
  gl::Cache cache;
  Patches patches{gpu};
  std::optional<Tiles> tiles;
  int tile_px = 0;
  std::vector<Pass> passes;
  // If the foremost layer is land: that alone, and, if it is worth a shader, the rest without it.
  std::vector<Pass> land_passes;
  std::vector<Pass> sky_passes;
  Display display;
  bool is_physical = false;
  double output_per_scene = 1;
};

Renderer::Renderer(gl::Gpu& gpu) : state_(new State{gpu}) {}
Renderer::~Renderer() = default;

FrameLight Renderer::prepare(const Sky& sky, const RenderSettings& settings,
                             std::span<const View> views) {
  State& state = *state_;
  Lighting lighting;
  lighting.sun.direction = sky.scene.sun_direction;
  Frame frame{state.gpu, state.cache, sky.scene, lighting, settings.quality, 0};
  for (const View& view : views) {
    frame.widest_pixel_rad = std::max(frame.widest_pixel_rad, view.widest_pixel_rad());
  }

  std::list<LayerContext> layers;
  for (const std::unique_ptr<Layer>& layer : sky.layers) {
    if (layer->enabled) layers.emplace_back(frame, *layer);
  }
  for (const LayerContext& layer : layers) layer.layer().place_lights(sky.scene, lighting);
  supply_light(layers, lighting);
  for (LayerContext& layer : layers) layer.layer().cast_shade(layer);
  std::vector<const LayerContext*> drawn;
  for (LayerContext& layer : layers) {
    if (!is_drawn(layer.layer(), settings)) continue;
    layer.layer().prepare(layer);
    if (!layer.is_skipped()) drawn.push_back(&layer);
  }
  state.passes = build_passes(drawn, lighting, state.gpu.max_samplers());
  state.land_passes.clear();
  state.sky_passes.clear();
  if (drawn.size() > 1 && has_solid_part(*drawn.back())) {
    state.land_passes = build_passes({drawn.back()}, lighting, state.gpu.max_samplers());
    drawn.pop_back();
    // Reading the land's patch is a tenth of a painted sky's cost, but nothing beside a march.
    if (!lighting.is_physical && lighting.defines.empty()) {
      state.sky_passes = build_passes(drawn, lighting, state.gpu.max_samplers());
    }
  }
  state.cache.drop_unused();
  state.patches.start_frame();

  if (!state.tiles || state.tile_px != settings.tile_px) {
    state.tiles.emplace(state.gpu, settings.tile_px);
    state.tile_px = settings.tile_px;
  }
  state.display = sky.display;
  state.is_physical = lighting.is_physical;
  state.output_per_scene =
      settings.in_nits ? 1 / lighting.scene_per_nit : std::exp2(sky.display.exposure_ev);
  return {lighting, state.output_per_scene};
}

void Renderer::draw(const View& view, Image& target, ivec2 origin) {
  State& state = *state_;
  const DisplayPass display =
      display_pass(state.display, state.is_physical, state.output_per_scene, target);
  const auto draw_rows = [&](std::vector<Pass> passes, int first_row, int end_row) {
    first_row = std::max(first_row, -origin.y);
    end_row = std::min(end_row, target.height() - origin.y);
    if (first_row >= end_row) return;
    for (Pass& pass : passes) {
      pass.source = view_define(view) + pass.source;
      gl::add_uniforms(pass.uniforms, view_uniforms(view));
    }
    Pass& last = passes.back();
    last.source = display.defines + last.source + gl::include("render/picture.glsl");
    gl::add_uniforms(last.uniforms, display.uniforms);
    state.tiles->fill({0, first_row}, {view.size.x, end_row}, target, origin,
                      [&](const Tiles::Tile& tile) -> const gl::Texture& {
                        if (on_tile) on_tile(tile.size);
                        return state.patches.draw(passes, view, tile);
                      });
  };
  ivec2 mixed(0, view.size.y);
  if (!state.land_passes.empty()) {
    mixed = state.patches.partly_covered_rows(state.land_passes.front().cap, view);
  }
  if (state.sky_passes.empty()) mixed.x = 0;
  draw_rows(state.sky_passes, 0, mixed.x);
  draw_rows(state.passes, mixed.x, mixed.y);
  draw_rows(state.land_passes, mixed.y, view.size.y);
}

void Renderer::develop(const Image& linear, Image& target, ivec2 origin) {
  State& state = *state_;
  DisplayPass pass = display_pass(state.display, state.is_physical, 1, target);
  const std::string source = pass.defines + gl::include("render/develop.glsl");
  Tiles& tiles = *state.tiles;
  tiles.fill({0, 0}, {linear.width(), linear.height()}, target, origin,
             [&](const Tiles::Tile& tile) -> const gl::Texture& {
               pass.uniforms["u_tile_origin"] = tile.origin;
               pass.uniforms["u_linear"] = &tiles.upload(linear, tile);
               state.gpu.draw(source, pass.uniforms, {&tile.output}, {.extent = tile.size});
               return tile.output;
             });
}

}  // namespace skybake
