#include "layers/cloud/deck.hpp"

#include <algorithm>

#include "layers/cloud/noise.hpp"

namespace skybake {
namespace {

constexpr double heap_life_s = 2400;
constexpr double updraught_mps = 1.5;

gl::TextureSpec tile_of(ivec3 size, gl::Format format) {
  return {size, format, size.z > 1 ? gl::Shape::volume : gl::Shape::flat, gl::Wrap::repeat_xy};
}

// For each copy: where it lies in the tile, the phase of a cycle of `period_s`, and its weight.
std::vector<dvec4> copies_in_tile(const Deck& deck, double period_s) {
  std::vector<dvec4> copies;
  for (const DriftCopy& copy : deck.copies) {
    const dvec2 shift = (deck.travel_m() - copy.travel_m) / deck.tile_m();
    copies.emplace_back(glm::fract(shift + double(copy.index) * dvec2(0.37, 0.61)),
                        glm::fract(copy.age_s / period_s), copy.weight);
  }
  return copies;
}

// The weather's value at the clouds' edge, and what scales it to deviations. Both are measured, so
// that cover and contrast hold for every seed and at every moment.
dvec2 edge_and_scale(const gl::Texture& weather, double coverage) {
  std::vector<float> values(std::size_t(weather.spec().size.x) * weather.spec().size.y);
  weather.download(values.data());
  const auto quantile = [&](double share) {
    const auto nth = values.begin() + std::ptrdiff_t(share * double(values.size() - 1));
    std::nth_element(values.begin(), nth, values.end());
    return double(*nth);
  };
  const double deviation = (quantile(0.841) - quantile(0.159)) / 2;
  const double margin = glm::smoothstep(0.02, 0.0, coverage) - glm::smoothstep(0.97, 1.0, coverage);
  return {quantile(std::clamp(1 - coverage, 0.002, 0.998)) + 1.5 * margin * deviation,
          1 / deviation};
}

gl::Texture bake_shape(gl::Gpu& gpu, const gl::Texture& noise, const Deck& deck) {
  const CloudKind& kind = deck.kind;
  const gl::Texture weather = bake_plain(gpu, "layers/cloud_volume/weather.glsl",
                                         tile_of({ivec2(kind.voxels), 1}, gl::Format::r32f),
                                         {{"u_copies", copies_in_tile(deck, heap_life_s)},
                                          {"u_copy_count", int(deck.copies.size())},
                                          {"u_seed", deck.seed},
                                          {"u_cells", kind.cells},
                                          {"u_parts", kind.weather}});
  const gl::Texture tops = bake_plain(gpu, "layers/cloud_volume/tops.glsl",
                                      tile_of({ivec2(kind.voxels), 1}, gl::Format::rgba32f),
                                      {{"u_weather", &weather},
                                       {"u_edge_and_scale", edge_and_scale(weather, deck.coverage)},
                                       {"u_cover_bias", kind.cover_bias},
                                       {"u_rise", kind.rise},
                                       {"u_thickness_m", deck.thickness_m},
                                       {"u_tile_m", deck.tile_m()}});
  const double turret_period_m = 11 * deck.lobe_m();
  const double repeats = std::round(deck.tile_m() / turret_period_m);
  return bake_plain(gpu, "layers/cloud_volume/shape.glsl", tile_of(kind.voxels, gl::Format::rg16f),
                    {{"u_tops", &tops},
                     {"u_noise", &noise},
                     {"u_copies", copies_in_tile(deck, turret_period_m / updraught_mps)},
                     {"u_copy_count", int(deck.copies.size())},
                     {"u_repeats", dvec2(repeats, deck.depth_m() / turret_period_m)},
                     {"u_thickness_m", deck.thickness_m},
                     {"u_lobe_m", deck.lobe_m()},
                     {"u_turret_m", kind.turret_m * deck.scale},
                     {"u_profile", dvec3(kind.belly, kind.anvil, kind.wispiness)}});
}

gl::Texture bake_light(gl::Gpu& gpu, const gl::Texture& shape, const Deck& deck) {
  const ivec3 size = deck.kind.voxels / ivec3(2, 2, 1);
  const dvec3 box_m = deck.box_m();
  const dvec3 sunward = deck.to_light / box_m;
  // The two passes take 6 x 8 steps: to the top of the deck, or a voxel at a time if that is far.
  const double step_m = 1 / glm::length(sunward * dvec3(size.x, size.y, 48));
  gl::Uniforms uniforms{{"u_shape", &shape},
                        {"u_step", sunward * step_m},
                        {"u_step_depth", step_m * deck.extinction_per_m},
                        {"u_column_depth", deck.depth_m() * deck.extinction_per_m},
                        {"u_lobe_m", deck.lobe_m()},
                        {"u_spread", 1.1 * deck.lobe_m() / box_m}};
  const gl::Texture depths = bake_plain(gpu, "layers/cloud_volume/depths.glsl",
                                        tile_of(size, gl::Format::rgba16f), uniforms);
  uniforms["u_depths"] = &depths;
  return bake_plain(gpu, "layers/cloud_volume/light.glsl", tile_of(size, gl::Format::rgba16f),
                    uniforms);
}

}  // namespace

DeckVolumes bake_deck(gl::Gpu& gpu, gl::Cache& cache, const Deck& deck) {
  const gl::Texture& noise = cloud_detail_noise(gpu, cache);
  const gl::Key shape_key("deck shape", deck.kind.name, deck.coverage, deck.thickness_m, deck.scale,
                          deck.seed, copies_in_tile(deck, heap_life_s), deck.copies[0].age_s);
  const gl::Texture& shape = cache.get(shape_key, [&] { return bake_shape(gpu, noise, deck); });
  return {shape, cache.get(gl::Key("deck light", shape_key, deck.extinction_per_m, deck.to_light),
                           [&] { return bake_light(gpu, shape, deck); })};
}

}  // namespace skybake
