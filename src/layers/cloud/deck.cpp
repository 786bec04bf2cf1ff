#include "layers/cloud/deck.hpp"

#include <algorithm>

#include "layers/cloud/bubbles.hpp"
#include "layers/cloud/noise.hpp"

namespace skybake {
namespace {

constexpr double heap_life_s = 2400;
constexpr double detail_rise_mps = 1.5;

gl::TextureSpec tile_of(ivec3 size, gl::Format format) {
  return {size, format, size.z > 1 ? gl::Shape::volume : gl::Shape::flat, gl::Wrap::repeat_xy};
}

Weather bake_weather(gl::Gpu& gpu, const Deck& deck) {
  const int side = deck.kind.light_voxels.x;
  std::vector<float> values(std::size_t{2} * side * side);
  bake_plain(gpu, "layers/cloud_volume/weather.glsl", tile_of({side, side, 1}, gl::Format::rg32f),
             {{"u_copies", copies_in_tile(deck, heap_life_s)},
              {"u_copy_count", int(deck.copies.size())},
              {"u_seed", deck.seed},
              {"u_cells", deck.kind.cells},
              {"u_parts", deck.kind.weather}})
      .download(values.data());
  return {std::move(values), side};
}

gl::Texture bake_shape(gl::Gpu& gpu, gl::Cache& cache, const Deck& deck) {
  const CloudKind& kind = deck.kind;
  const Weather weather = bake_weather(gpu, deck);
  const gl::Texture& noise = cloud_detail_noise(gpu, cache);  // Drawn while the bubbles are made.
  const BubbleDistances distances = bubble_distances(deck, weather);
  gl::Texture bubbles(tile_of(kind.voxels, gl::Format::r32f));
  bubbles.upload(distances.near_m.data());
  gl::Texture beyond(tile_of(distances.coarse_voxels, gl::Format::r32f));
  beyond.upload(distances.beyond_m.data());
  const double lobes = deck.thickness_m / deck.lobe_m();
  const double half_sheet = std::min(0.9, 0.4 * lobes);
  const double repeats = std::round(kind.tile_m / (15 * kind.lobe_m));
  const double period_m = deck.tile_m() / repeats;
  const std::vector<dvec4> copies = copies_in_tile(deck, period_m / detail_rise_mps);
  return bake_plain(
      gpu, "layers/cloud_volume/shape.glsl", tile_of(kind.voxels, gl::Format::rg16f),
      {{"u_bubbles", &bubbles},
       {"u_beyond", &beyond},
       {"u_noise", &noise},
       {"u_copy", copies.front()},
       {"u_loop_copy", copies.back()},
       {"u_repeats", dvec2(repeats, deck.depth_m() / period_m)},
       {"u_heights_m", dvec2(deck.floor_m() - deck.base_m, deck.depth_m())},
       {"u_lobe_m", deck.lobe_m()},
       {"u_flatness", kind.belly > 0 ? 0.0 : 1.0},
       {"u_sheet", dvec2(kind.belly * lobes + 0.85 * half_sheet,
                         glm::mix(-9.0, half_sheet, glm::smoothstep(0.9, 1.0, deck.coverage)))},
       {"u_anvil", kind.anvil > 0 ? 1.0 : 0.0},
       {"u_wispiness", kind.wispiness}},
      copies.size() > 1 ? "#define LOOPS\n" : "");
}

gl::Texture bake_light(gl::Gpu& gpu, const gl::Texture& shape, const Deck& deck) {
  const ivec3 size = deck.kind.light_voxels;
  const dvec3 box_m = deck.box_m();
  const dvec3 sunward = deck.to_light / box_m;
  // The two passes take 6 x 8 steps: to the top of the deck, or a voxel at a time if that is far.
  const double step_m = 1 / glm::length(sunward * dvec3(size.x, size.y, 48));
  gl::Uniforms uniforms{{"u_shape", &shape},
                        {"u_step", sunward * step_m},
                        {"u_step_depth", step_m * deck.extinction_per_m},
                        {"u_column_depth", deck.depth_m() * deck.extinction_per_m},
                        {"u_shape_texels", dvec3(deck.kind.voxels)},
                        {"u_per_lobe_m", 1 / deck.lobe_m()},
                        {"u_spread", 1.1 * deck.lobe_m() / box_m}};
  const gl::Texture depths = bake_plain(gpu, "layers/cloud_volume/depths.glsl",
                                        tile_of(size, gl::Format::rgba16f), uniforms);
  uniforms["u_depths"] = &depths;
  return bake_plain(gpu, "layers/cloud_volume/light.glsl", tile_of(size, gl::Format::rgba16f),
                    uniforms);
}

}  // namespace

std::vector<dvec4> copies_in_tile(const Deck& deck, double period_s) {
  std::vector<dvec4> copies;
  for (const DriftCopy& copy : deck.copies) {
    const dvec2 shift = (deck.travel_m() - copy.travel_m) / deck.tile_m();
    copies.emplace_back(glm::fract(shift + double(copy.index) * dvec2(0.37, 0.61)),
                        glm::fract(copy.age_s / period_s), copy.weight);
  }
  return copies;
}

DeckVolumes bake_deck(gl::Gpu& gpu, gl::Cache& cache, const Deck& deck) {
  const gl::Key shape_key("deck shape", deck.kind.name, deck.coverage, deck.thickness_m, deck.scale,
                          deck.seed, copies_in_tile(deck, heap_life_s), deck.copies[0].age_s);
  const gl::Texture& shape = cache.get(shape_key, [&] { return bake_shape(gpu, cache, deck); });
  return {shape, cache.get(gl::Key("deck light", shape_key, deck.extinction_per_m, deck.to_light),
                           [&] { return bake_light(gpu, shape, deck); })};
}

}  // namespace skybake
