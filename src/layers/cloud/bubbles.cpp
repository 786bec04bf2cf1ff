#include "layers/cloud/bubbles.hpp"

#include <algorithm>
#include <cstdint>
#include <numeric>

#include "layers/cloud/noise.hpp"
#include "support/parallel.hpp"
#include "support/random.hpp"

namespace skybake {
namespace {

constexpr double updraught_mps = 1.2;

int wrapped(int index, int count) { return (index % count + count) % count; }

// A deck needs a whole level of bubbles, and too many would fall between its slices of voxels.
double squash_for(const CloudKind& kind, double rise_in_cells) {
  return std::clamp(kind.squash, 1 / rise_in_cells, 0.25 * kind.voxels.z / rise_in_cells);
}

// Bubbles are spheres in a space whose lengths are in lattice cells, stretched upward by `squash`,
// and whose heights count from the deck's waist.
struct Lattice {
  explicit Lattice(const Deck& deck)
      : cells(int(deck.kind.tile_m / deck.kind.bubble_m)),
        cell_m(deck.tile_m() / cells),
        rise_m(deck.base_m + deck.thickness_m - deck.waist_m()),
        squash(squash_for(deck.kind, rise_m / cell_m)),
        ceiling(rise_m * squash / cell_m),
        metres(cell_m / std::max(squash, 1.0)),
        reach(std::min(1.3 * deck.lobe_m() / metres, 1.1)) {}

  int cells;
  double cell_m;
  double rise_m;
  double squash;
  double ceiling;
  double metres;  // The least that a length of 1 can be.
  double reach;   // How far outside a bubble its distance is kept.
};

// A place where a bubble may form.
struct Site {
  glm::vec3 centre;
  float weather;
  float top;        // The height that the tallest heap here would near.
  float steepness;  // Of the weather, for each cell.
  float bulge;      // How far the bubble stands out of its heap.
  float spread;     // Widens it, at a flat base and in an anvil.
  float presence;   // Falls to 0 before a loop's copy jumps back.
};

void add_sites(const Deck& deck, const Lattice& lattice, const Weather& weather,
               const DriftCopy& copy, std::vector<Site>& sites) {
  const dvec2 shift =
      glm::mod((copy.travel_m - deck.travel_m()) / lattice.cell_m, double(lattice.cells));
  const double risen = copy.age_s * updraught_mps / lattice.cell_m;
  const double presence = glm::smoothstep(0.0, 0.7, copy.weight);
  const auto at = [&](const dvec2& cell) { return weather.at(cell / double(lattice.cells)); };
  for (auto level = std::int64_t(std::floor(-1.2 - risen)); double(level) + risen < lattice.ceiling;
       ++level) {
    Random random(Random(deck.seed + copy.index).next_bits() + (std::uint64_t(level) << 32));
    // One draw to a statement: compilers evaluate arguments in different orders.
    dvec2 stagger(0, random.uniform());
    stagger.x = random.uniform();
    for (int cell = 0; cell < lattice.cells * lattice.cells; ++cell) {
      dvec2 place = shift + stagger + dvec2(cell % lattice.cells, cell / lattice.cells);
      place.x += random.uniform(0, 0.8);
      place.y += random.uniform(0, 0.8);
      const double height = double(level) + risen + random.uniform();
      const double bulge = deck.kind.bulge * random.uniform(0.1, 1);
      const dvec2 slope(at(place + dvec2(0.5, 0)).x - at(place - dvec2(0.5, 0)).x,
                        at(place + dvec2(0, 0.5)).x - at(place - dvec2(0, 0.5)).x);
      const dvec2 here = at(place);
      // Storms would rise on past the top, so they spread under it.
      const double urge = deck.kind.anvil > 0 ? 1.6 : 0.9;
      const double vigour = 1 - deck.kind.variety * (1 - glm::smoothstep(-1.2, 1.6, here.y));
      const double anvil = deck.kind.anvil * glm::smoothstep(0.72, 0.92, height / lattice.ceiling);
      const double skirt = deck.kind.belly > 0 ? 0 : 0.5 * (1 - glm::smoothstep(0.0, 0.9, height));
      // The wind aloft is faster, so towers lean and anvils trail.
      const dvec2 lean(0.2 * height + 0.3 * anvil, 0);
      sites.push_back({{place + lean, height},
                       float(here.x),
                       float(urge * lattice.ceiling * vigour),
                       float(glm::length(slope)),
                       float(bulge),
                       float(1 + anvil + skirt),
                       float(presence * glm::smoothstep(-1.2, -0.8, height))});
    }
  }
}

// A bubble just fills its heap, and bulges. `edge` is the weather at the foot of the heaps.
float radius_at(const Site& site, const Deck& deck, const Lattice& lattice, float edge) {
  const auto rise = float(deck.kind.rise);
  const auto ceiling = float(lattice.ceiling);
  const float climb = rise * (site.weather - edge);
  const float easing = 1 / std::sqrt(1 + std::max(climb, 0.F) * climb);
  const float slope = site.top * rise * site.steepness * easing * easing;
  const float depth = (site.top * climb * easing - site.centre.z) / std::sqrt(1 + slope * slope);
  // Bubbles that would float free shrink away first.
  const float bulge = site.bulge * std::clamp(0.45F + 2 * climb * site.top, 0.F, 1.F);
  float radius = std::min({depth + bulge + 3 * std::min(depth - 0.1F, 0.F),
                           0.75F + 0.5F * site.bulge, ceiling - site.centre.z});
  // Small bubbles high up would stand out as knobs.
  radius -= std::clamp(site.centre.z, 0.F, 1.5F) * std::max(0.3F - radius, 0.F);
  return radius - (1 - site.presence) * std::max(radius + float(lattice.reach), 0.F);
}

// Calls visit(texel, squared distance) over a disc on a map of `side` texels that repeats.
template <class Visit>
void for_disc(glm::vec2 centre, float radius, int side, Visit visit) {
  centre -= 0.5F;
  for (int y = int(std::ceil(centre.y - radius)); float(y) < centre.y + radius; ++y) {
    const float across = (float(y) - centre.y) * (float(y) - centre.y);
    const float half = std::sqrt(std::max(radius * radius - across, 0.F));
    const int first = int(std::ceil(centre.x - half));
    const int row = wrapped(y, side) * side;
    int column = wrapped(first, side);
    for (float along = float(first) - centre.x; along < half; along += 1) {
      visit(row + column, across + along * along);
      if (++column == side) column = 0;
    }
  }
}

double cover_with(const std::vector<Site>& sites, const Deck& deck, const Lattice& lattice,
                  float edge) {
  const int side = 2 * lattice.cells;
  const auto fringe = float(deck.kind.fringe * deck.lobe_m() / lattice.metres);
  std::vector<std::uint8_t> covered(std::size_t(side) * side);
  for (const Site& site : sites) {
    const float radius = radius_at(site, deck, lattice, edge) + fringe;
    const float sunk = std::max(-site.centre.z, 0.F);
    if (radius <= sunk) continue;
    for_disc(2.F * glm::vec2(site.centre),
             2 * site.spread * std::sqrt(radius * radius - sunk * sunk), side,
             [&](int texel, float /*squared*/) { covered[texel] = 1; });
  }
  return std::accumulate(covered.begin(), covered.end(), 0.0) / double(covered.size());
}

float edge_for_cover(const std::vector<Site>& sites, const Deck& deck, const Lattice& lattice) {
  const double wanted = std::clamp(deck.coverage, 0.002, 0.99);
  float edge = 0;
  for (int halvings = 0; halvings < 12; ++halvings) {
    edge += std::ldexp(cover_with(sites, deck, lattice, edge) > wanted ? 3.F : -3.F, -halvings);
  }
  // The last clouds melt away, and the last gaps close.
  return edge + float(2 * glm::smoothstep(0.002, 0.0, deck.coverage) -
                      2.5 * glm::smoothstep(0.96, 1.0, deck.coverage));
}

// Centre and radius, and spread.
using Bubbles = std::vector<std::pair<glm::vec4, float>>;

std::vector<float> distances_to(const Bubbles& bubbles, const Deck& deck, const Lattice& lattice,
                                ivec3 size, double reach) {
  const float per_cell = float(size.x) / float(lattice.cells);
  const auto voxel_m = float(lattice.metres) / per_cell;
  std::vector<float> distances(std::size_t(size.x) * size.y * size.z,
                               float(-reach * lattice.metres));
  parallel_for(size.z, [&](std::size_t z) {
    float* const slice = &distances[z * size.x * size.y];
    const double above_m =
        deck.floor_m() + (double(z) + 0.5) * deck.depth_m() / size.z - deck.waist_m();
    // Under the waist the tops are mirrored, flatter, so that thick cloud hangs lowest.
    const double mirrored_m =
        above_m < 0 && deck.kind.belly > 0 ? above_m * (1 - 1 / deck.kind.belly) : above_m;
    const auto height = float(mirrored_m * lattice.squash / lattice.cell_m);
    for (const auto& [bubble, spread] : bubbles) {
      const float up = std::abs(height - bubble.z) * per_cell;
      const float radius = bubble.w * per_cell;
      const float outer = radius + float(reach) * per_cell;
      if (up >= outer) continue;
      const float narrowing = 1 / (spread * spread);
      for_disc(glm::vec2(bubble) * per_cell, spread * std::sqrt(outer * outer - up * up), size.x,
               [&](int texel, float squared) {
                 slice[texel] = std::max(
                     slice[texel], (radius - std::sqrt(squared * narrowing + up * up)) * voxel_m);
               });
    }
  });
  return distances;
}

}  // namespace

Weather::Weather(std::vector<float> values, int side) : values_(std::move(values)), side_(side) {
  standardise(values_, 2);
}

dvec2 Weather::at(const dvec2& uv) const {
  const dvec2 place = (uv + 1.0) * double(side_) - 0.5;
  const ivec2 corner(place);
  const dvec2 within = place - dvec2(corner);
  const ivec2 near = corner % side_;
  const ivec2 far = (corner + 1) % side_;
  const auto along = [&](int row) {
    const auto pair = [&](int column) {
      const std::size_t first = 2 * (std::size_t(row) * side_ + column);
      return dvec2(values_[first], values_[first + 1]);
    };
    return glm::mix(pair(near.x), pair(far.x), within.x);
  };
  return glm::mix(along(near.y), along(far.y), within.y);
}

BubbleDistances bubble_distances(const Deck& deck, const Weather& weather) {
  const Lattice lattice(deck);
  std::vector<Site> sites;
  for (const DriftCopy& copy : deck.copies) add_sites(deck, lattice, weather, copy, sites);
  const float edge = edge_for_cover(sites, deck, lattice);
  Bubbles bubbles;
  for (const Site& site : sites) {
    const float radius = radius_at(site, deck, lattice, edge);
    if (radius > -lattice.reach) bubbles.emplace_back(glm::vec4(site.centre, radius), site.spread);
  }

  const ivec3 coarse = (deck.kind.voxels + 3) / 4;
  const double voxel = double(lattice.cells) / coarse.x;
  BubbleDistances distances{distances_to(bubbles, deck, lattice, deck.kind.voxels, lattice.reach),
                            distances_to(bubbles, deck, lattice, coarse, 4.5 * voxel), coarse};
  // The margin covers what interpolating so few voxels gets wrong.
  const auto margin_m = float((lattice.reach + 0.6 * voxel) * lattice.metres);
  for (float& far_m : distances.beyond_m) far_m = std::min(far_m + margin_m, 0.F);
  return distances;
}

}  // namespace skybake
