#include <bit>

#include "light/air/aureole.hpp"
#include "light/air/tables.hpp"
#include "support/parallel.hpp"

namespace skybake::air {
namespace {

constexpr ivec2 sky_size{512, 2 * Rows::count - 2};
constexpr int haze_azimuths = 48;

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

}  // namespace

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
        // Under a setting sun the whole sky's blue is out of gamut, and so is 0.
        const float least = 0.02F * std::max(whole[x].r, whole[x].g) + 1e-12F;
        line[x] = per_opacity / glm::max(whole[x], least);
      }
    }
  });
  return {texture_of(radiance, {.size = {sky_size, 1}, .wrap = gl::Wrap::repeat_x}),
          texture_of(haze, {.size = {haze_azimuths, Rows::count, haze_slices},
                            .shape = gl::Shape::volume,
                            .wrap = gl::Wrap::repeat_x})};
}

}  // namespace skybake::air
