#include "light/air/tables.hpp"

#include <fmt/format.h>

namespace skybake::air {
namespace {

constexpr int distance_count = 192;
constexpr double distance_scale_m = 25e3;
constexpr double pivot_altitude_m = 12e3;
constexpr ivec2 ambient_size{32, 16};
constexpr double ambient_top_m = 50e3;

}  // namespace

gl::Texture texture_of(const std::vector<glm::vec4>& texels, const gl::TextureSpec& spec) {
  gl::Texture texture(spec);
  texture.upload(texels.data());
  return texture;
}

std::string table_constants() {
  return fmt::format(
      "const vec2 AIR_ROWS = vec2({}, {}), AIR_BEAM_SIZE = vec2({}, {}), "
      "AIR_AMBIENT_SIZE = vec2({}, {});\n"
      "const float AIR_SLICES = {}, AIR_DISTANCES = {}, AIR_DISTANCE_SCALE_M = {}, "
      "AIR_PIVOT_ALTITUDE_M = {}, AIR_CLEARANCE_SCALE_M = {}, AIR_TOP_HORIZON_M = {}, "
      "AIR_AMBIENT_HORIZON_M = {};\n",
      Rows::ground, Rows::sky, BeamTable::columns, BeamTable::rows, ambient_size.x, ambient_size.y,
      haze_slices, distance_count, distance_scale_m, pivot_altitude_m, BeamTable::clearance_scale_m,
      horizon_distance_m(top_of_air_m), horizon_distance_m(ambient_top_m));
}

Ambient ambient_of(const Illuminant& illuminant, double altitude_m, double light_mu) {
  // The Legendre series of max(cos, 0), times 4 pi.
  constexpr std::array<float, 5> even_series{1, 5 / 4.0, -3 / 8.0, 13 / 64.0, -17 / 128.0};
  const Moments moments = illuminant.light.moments_at(altitude_m, light_mu);
  Spectrum even;
  for (int i = 0; i < int(even_series.size()) && harmonic_count(2 * i) < int(moments.size()); ++i) {
    even += moments[harmonic_index(2 * i, 0)] * even_series[i];
  }
  const Spectrum odd = moments[harmonic_index(1, 0)] * 2;
  const auto lux = [&](const Spectrum& light) {
    return pi * illuminant.strength * glm::max(Color(rgb_of(light)), 0.0);
  };
  return {lux(even + odd), lux(even - odd), lux(moments[harmonic_index(1, 1)] * std::sqrt(8.0F))};
}

gl::Texture tabulate_distances(const Sightlines& sightlines) {
  std::vector<glm::vec4> texels;
  for (const Path& path : sightlines.paths) {
    const Line line{path.start_radius_m * std::sqrt(1 - path.mu * path.mu)};
    const double pivot_m =
        std::max(-path.start_radius_m * path.mu - line.place_at(pivot_altitude_m), 0.0);
    // Optical depths of red, green, blue and the mean, which unlike transmittances blend linearly.
    std::vector<float> ends_m{path.entry_m};
    std::vector<glm::vec4> depths{glm::vec4(0)};
    for (const Step& step : path.steps) {
      if (step.end_m <= ends_m.back()) continue;
      ends_m.push_back(step.end_m);
      depths.push_back(-glm::log(
          glm::max(glm::vec4(filter_of(step.transmittance), step.transmittance.mean()), 1e-9F)));
    }
    ends_m.push_back(2 * ends_m.back() + 1);
    depths.push_back(depths.back());
    const float opacity = std::max(1 - std::exp(-depths.back().a), 1e-9F);
    for (int texel = 0; texel < distance_count; ++texel) {
      const double side = 2.0 * texel / distance_count - 1;
      const Bracket at =
          bracket_in(ends_m, pivot_m + distance_scale_m * side / (1 + 1e-9 - std::abs(side)));
      const glm::vec4 kept = glm::exp(-glm::mix(depths[at.below], depths[at.below + 1], at.share));
      texels.emplace_back(glm::vec3(kept), (1 - kept.a) / opacity);
    }
  }
  return texture_of(texels, {.size = {distance_count, Rows::count, 1}});
}

gl::Texture tabulate_beams(const BeamTable& beams) {
  gl::Texture texture({.size = {BeamTable::columns, BeamTable::rows, 1}});
  texture.upload(beams.filters().data(), 3);
  return texture;
}

gl::Texture tabulate_ambient(std::span<const Illuminant> illuminants, const dvec2& mu_range,
                             const Dressing& dressing) {
  constexpr int panel = ambient_size.x * ambient_size.y;
  std::vector<glm::vec4> texels(3 * std::size_t(panel));
  for (int y = 0; y < ambient_size.y; ++y) {
    const double altitude_m = ambient_top_m * std::pow(y / (ambient_size.y - 1.0), 2);
    Ambient others{1.5 * pi * dressing.airglow_nits, 0.4 * pi * dressing.airglow_nits};
    for (std::size_t i = 1; i < illuminants.size(); ++i) {
      const Ambient other = ambient_of(illuminants[i], altitude_m, illuminants[i].direction.y);
      others.from_above += other.from_above;
      others.from_below += other.from_below;
    }
    for (int x = 0; x < ambient_size.x; ++x) {
      const double mu = glm::mix(mu_range[0], mu_range[1], x / (ambient_size.x - 1.0));
      const Ambient first =
          illuminants.empty() ? Ambient{} : ambient_of(illuminants[0], altitude_m, mu);
      int index = y * ambient_size.x + x;
      for (const Color& lux : {first.from_above + others.from_above,
                               first.from_below + others.from_below, first.toward_light}) {
        texels[index] = glm::vec4(lux * dressing.scene_per_nit, 0);
        index += panel;
      }
    }
  }
  return texture_of(texels, {.size = {ambient_size.x, 3 * ambient_size.y, 1}});
}

}  // namespace skybake::air
