#include "layers/cloud/cirrus.hpp"

#include <algorithm>

#include "layers/cloud/noise.hpp"

namespace skybake {
namespace {

constexpr int fibre_texels = 1024;
constexpr double fibre_life_s = 5000;

// Two fields, each of mean 0 and deviation 1, so that coverage means the same for every seed.
gl::Texture bake_fibres(gl::Gpu& gpu, unsigned seed) {
  const auto map = [](int side, gl::Format format, bool mipmapped) {
    return gl::TextureSpec{{side, side, 1}, format, gl::Shape::flat, gl::Wrap::repeat, mipmapped};
  };
  const gl::Texture ice =
      bake_plain(gpu, "layers/cloud_volume/ice.glsl", map(fibre_texels, gl::Format::rgba32f, false),
                 {{"u_seed", seed}});
  const auto combed = [&](const gl::Texture& from, gl::Format format, int steps, double stride) {
    return bake_plain(gpu, "layers/cloud_volume/fibres.glsl", map(fibre_texels, format, false),
                      {{"u_ice_and_flow", &from}, {"u_steps", steps}, {"u_stride", stride}});
  };
  std::vector<float> fields(std::size_t{2} * fibre_texels * fibre_texels);
  combed(combed(ice, gl::Format::rgba32f, 10, 0.0011), gl::Format::rg32f, 24, 0.004)
      .download(fields.data());
  standardise(fields, 2);
  gl::Texture fibres(map(fibre_texels, gl::Format::rg32f, true));
  fibres.upload(fields.data());
  gpu.make_mipmaps(fibres);
  return fibres;
}

}  // namespace

Cirrus bake_cirrus(gl::Gpu& gpu, gl::Cache& cache, const Deck& deck) {
  const gl::Texture& fibres =
      cache.get(gl::Key("cirrus fibres", deck.seed), [&] { return bake_fibres(gpu, deck.seed); });
  // The fields are symmetric about 0, so any weights whose squares sum to 1 will do.
  std::vector<dvec4> drifts = copies_in_tile(deck, fibre_life_s);
  for (dvec4& drift : drifts) {
    drift = {drift.x, drift.y, drift.w * std::cos(2 * pi * drift.z),
             drift.w * std::sin(2 * pi * drift.z)};
  }
  drifts.resize(2, dvec4(0));
  // The logistic stands in for the normal distribution.
  const double odds = std::clamp(deck.coverage, 1e-5, 1 - 2e-3);
  const double edge = 0.59 * std::log((1 - odds) / odds);
  const double beam_depth =
      deck.extinction_per_m * deck.thickness_m / std::max(deck.to_light.z, 0.2);
  const gl::Texture& light =
      cache.get(gl::Key("cirrus light", deck.seed, drifts, edge, beam_depth), [&] {
        return bake_plain(gpu, "layers/cloud_volume/cirrus_light.glsl",
                          {{128, 128, 1}, gl::Format::r32f, gl::Shape::volume, gl::Wrap::repeat_xy},
                          {{"u_fibres", &fibres},
                           {"u_drifts", drifts},
                           {"u_edge", edge},
                           {"u_beam_depth", beam_depth}});
      });
  return {{{"fibres", &fibres},
           {"fibre_texels", double(fibre_texels)},
           {"fibre_drift", drifts[0]},
           {"loop_fibre_drift", drifts[1]},
           {"fibre_edge", edge}},
          light};
}

}  // namespace skybake
