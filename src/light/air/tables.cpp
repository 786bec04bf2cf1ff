#include "light/air/tables.hpp"

#include <fmt/core.h>

#include <bit>

#include "light/air/aureole.hpp"
#include "support/parallel.hpp"

namespace skybake::air {
namespace {

constexpr ivec2 sky_size{512, 2 * Rows::count - 2};
constexpr int haze_azimuths = 48;
constexpr int distance_count = 192;
constexpr double distance_scale_m = 25e3;
constexpr double pivot_altitude_m = 12e3;
constexpr ivec2 ambient_size{32, 16};
constexpr double ambient_top_m = 50e3;

// The texture's azimuths go round a diamond, |x| + |z| = 1, which needs no arctangent.
dvec2 bearing_of_texel(int texel, int count) {
  const double turn = 4 * (texel + 0.5) / count - 2;
  const double z = std::abs(turn) - 1;
  return glm::normalize(dvec2(std::copysign(1 - std::abs(z), turn), z));
}

// Catmull-Rom weights for the four entries around `share`.
glm::vec4 cubic_weights(float share) {
  const float rest = 1 - share;
  return {-0.5F * share * rest * rest, 1 + share * share * (1.5F * share - 2.5F),
          1 + rest * rest * (1.5F * rest - 2.5F), -0.5F * rest * share * share};
}

void add(Glow& sum, const Glow& glow, float weight) {
  sum.smooth += glow.smooth * weight;
  sum.aureole += glow.aureole * weight;
}

// One illuminant's grid, turned to the azimuths of a texture.
class TurnedSky {
 public:
  using Ring = std::vector<Glow>;

  TurnedSky(const Aureole& aureole, const Illuminant& illuminant, int azimuths, int width)
      : aureole_(aureole), illuminant_(illuminant) {
    const dvec2 level(illuminant.direction.x, illuminant.direction.z);
    for (int texel = 0; texel < width; ++texel) {
      const double toward = glm::dot(bearing_of_texel(texel, width), level);
      const double cosine = std::clamp(toward / std::max(glm::length(level), 1e-12), -1.0, 1.0);
      const Bracket at = bracket_among(azimuths, std::acos(cosine) / pi);
      const auto mirrored = [&](int index) {
        return azimuths - 1 - std::abs(azimuths - 1 - std::abs(index));
      };
      texels_.push_back({float(toward),
                         {mirrored(at.below - 1), at.below, at.below + 1, mirrored(at.below + 2)},
                         cubic_weights(at.share)});
    }
  }

  void add_ring(const Ring& ring, double mu, std::span<glm::vec4> sums) const {
    const float upright = mu * illuminant_.direction.y;
    const float level = std::sqrt(1 - mu * mu);
    const Float4 strength = packed(illuminant_.strength);
    for (std::size_t x = 0; x < sums.size(); ++x) {
      const Texel& texel = texels_[x];
      Glow glow;
      for (int i = 0; i < 4; ++i) add(glow, ring[texel.cells[i]], texel.weights[i]);
      const Float4 light =
          (glow.smooth + glow.aureole * aureole_.phase(upright + level * texel.toward)) * strength;
      sums[x] += std::bit_cast<glm::vec4>(light > 0 ? light : Float4{});
    }
  }

 private:
  struct Texel {
    float toward;
    glm::ivec4 cells;
    glm::vec4 weights;
  };
  Aureole aureole_;
  const Illuminant& illuminant_;
  std::vector<Texel> texels_;
};

// From eye height, the real ground would meet the sky in a knife edge. This veil softens it.
float veil_at(const Rows& rows, double row, double ground_haze) {
  if (row >= Rows::ground || ground_haze <= 0) return 0;
  const double depth = horizon_mu(rows.altitude_m) - rows.mu_at(row);
  return std::sqrt(ground_haze) * std::exp(-std::max(depth, 0.0) / (0.2 * ground_haze));
}

// The whole sky at a row, or half way between two.
TurnedSky::Ring ring_at(const SkyGrid& grid, double row, float veil) {
  const int first = row < Rows::ground ? 0 : Rows::ground;
  const int last = row < Rows::ground ? Rows::ground - 1 : Rows::count - 1;
  const int below = int(row);
  const bool is_at_end = below == first || below + 1 == last;
  const float share = row - below;
  const glm::vec4 weights = is_at_end ? glm::vec4(0, 1 - share, share, 0) : cubic_weights(share);
  TurnedSky::Ring ring(grid.rows[0].size());
  for (std::size_t azimuth = 0; azimuth < ring.size(); ++azimuth) {
    for (int i = 0; i < 4; ++i) {
      add(ring[azimuth], grid.rows[std::clamp(below - 1 + i, first, last)][azimuth].whole,
          weights[i] * (1 - veil));
    }
    add(ring[azimuth], grid.rows[Rows::ground][azimuth].whole, veil);
  }
  return ring;
}

// Airglow comes from a thin shell at the top of the air, so it is brighter low down (van Rhijn,
// 1921). Part of what the air takes from it comes back as scattered light.
glm::vec3 airglow_at(const Medium& medium, const Sightlines& sightlines, double row, float veil) {
  const auto of_row = [&](int index) {
    const Path& path = sightlines.paths[index];
    const glm::vec3 kept = filter_of(path.steps.back().transmittance);
    if (path.hits_ground)
      return glm::mix(glm::vec3(1.5), 1.5F * filter_of(medium.ground_albedo), kept);
    const double sine =
        path.start_radius_m * std::sqrt(1 - path.mu * path.mu) / (planet_radius_m + top_of_air_m);
    const float slant = 1 / std::sqrt(1 - 0.94 * std::min(sine * sine, 1.0));
    const float within = 1 - glm::smoothstep(0.9, 1.0, sightlines.rows.altitude_m / top_of_air_m);
    return glm::mix(glm::vec3(1.5), glm::vec3(slant * within), kept);
  };
  return glm::mix((of_row(int(row)) + of_row(int(std::ceil(row)))) / 2.0F, of_row(Rows::ground),
                  veil);
}

gl::Texture texture_of(const std::vector<glm::vec4>& texels, const gl::TextureSpec& spec) {
  gl::Texture texture(spec);
  texture.upload(texels.data());
  return texture;
}

}  // namespace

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

SkyTables tabulate_sky(const Medium& medium, const Sightlines& sightlines,
                       std::span<const Illuminant> illuminants,
                       std::span<const SkyGrid* const> grids, const Dressing& dressing) {
  const Rows& rows = sightlines.rows;
  std::vector<TurnedSky> fine;
  std::vector<TurnedSky> coarse;
  for (const Illuminant& illuminant : illuminants) {
    const Aureole aureole(medium, rows.altitude_m, illuminant.direction.y);
    fine.emplace_back(aureole, illuminant, rows.azimuths, sky_size.x);
    coarse.emplace_back(aureole, illuminant, rows.azimuths, haze_azimuths);
  }
  const auto fill_whole = [&](const std::vector<TurnedSky>& skies, double row,
                              std::span<glm::vec4> line) {
    const float veil = veil_at(rows, row, dressing.ground_haze);
    std::ranges::fill(line, glm::vec4(glm::vec3(dressing.airglow_nits) *
                                          airglow_at(medium, sightlines, row, veil),
                                      row < Rows::ground ? 1 - veil : 0));
    for (std::size_t i = 0; i < skies.size(); ++i) {
      skies[i].add_ring(ring_at(*grids[i], row, veil), rows.mu_at(row), line);
    }
  };

  std::vector<glm::vec4> radiance(std::size_t(sky_size.x) * sky_size.y);
  parallel_for(sky_size.y, [&](std::size_t y) {
    const std::span line(&radiance[y * sky_size.x], sky_size.x);
    fill_whole(fine, (y < 2 * Rows::ground - 1 ? y : y + 1) / 2.0, line);
    for (glm::vec4& texel : line) texel *= glm::vec4(glm::vec3(dressing.scene_per_nit), 1);
  });

  std::vector<glm::vec4> haze(std::size_t(haze_azimuths) * Rows::count * haze_slices);
  parallel_for(Rows::count, [&](std::size_t row) {
    std::array<glm::vec4, haze_azimuths> whole;
    fill_whole(coarse, row, whole);
    const glm::vec3 airglow = 1.5F * glm::vec3(dressing.airglow_nits) *
                              (1.0F - filter_of(sightlines.paths[row].steps.back().transmittance));
    for (int slice = 0; slice < haze_slices; ++slice) {
      const std::span line(&haze[(slice * std::size_t(Rows::count) + row) * haze_azimuths],
                           haze_azimuths);
      for (std::size_t i = 0; i < coarse.size(); ++i) {
        TurnedSky::Ring ring;
        ring.reserve(rows.azimuths);
        for (const SkyGrid::Cell& cell : grids[i]->rows[row]) ring.push_back(cell.haze[slice]);
        coarse[i].add_ring(ring, rows.mu_at(row), line);
      }
      for (int x = 0; x < haze_azimuths; ++x) {
        const glm::vec4 per_opacity =
            line[x] * (haze_slices / (slice + 1.0F)) + glm::vec4(airglow, 0);
        line[x] = per_opacity / (whole[x] + 1e-12F);
      }
    }
  });
  return {texture_of(radiance, {.size = {sky_size, 1}, .wrap = gl::Wrap::repeat_x}),
          texture_of(haze, {.size = {haze_azimuths, Rows::count, haze_slices},
                            .shape = gl::Shape::volume,
                            .wrap = gl::Wrap::repeat_x})};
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
