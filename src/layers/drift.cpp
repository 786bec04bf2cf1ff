#include "layers/drift.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace skybake {

FieldTable Drift::with_fields(FieldTable table) {
  table.push_back(field::rate("wind_mps", wind_mps, {0, 1e4}, "The speed of the drift.")
                      .along("wind_toward_deg"));
  table.push_back(field::number("wind_toward_deg", wind_toward_deg, field::any_angle_deg,
                                "The azimuth toward which it drifts."));
  table.push_back(field::rate("evolution", evolution, {0, 1000},
                              "How fast shapes change: 1 is natural, 0 freezes them."));
  return table;
}

std::vector<DriftCopy> Drift::copies(const Scene& scene) const {
  if (!scene.loop_s || evolution.integral_per_loop == 0) {
    return {{wind_mps.travel, evolution.integral, 1, 0}};
  }
  const double phase = scene.time_s / *scene.loop_s;
  const double jumps = phase < 0.5 ? 0 : 1;
  return {
      {wind_mps.travel - jumps * wind_mps.travel_per_loop,
       evolution.integral - jumps * evolution.integral_per_loop, std::abs(std::cos(pi * phase)), 0},
      {wind_mps.travel, evolution.integral, std::sin(pi * phase), 1}};
}

void Drift::check_loop(const Scene& scene, double tile_m, Complaints& complaints) const {
  if (!scene.loop_s || evolution.integral_per_loop != 0) return;
  const dvec2 tiles = wind_mps.travel_per_loop / tile_m;
  dvec2 whole = glm::round(tiles);
  if (glm::length(tiles - whole) < 1e-5) return;
  if (whole == dvec2(0)) whole = glm::round(tiles / std::max(std::abs(tiles.x), std::abs(tiles.y)));
  const dvec2 shown = glm::round(tiles * 1e6) / 1e6 + 0.0;  // The sum turns -0 into 0.
  complaints.push_back(
      {"wind_mps",
       fmt::format(
           "frozen clouds loop only if they travel whole tiles of {:g} m, but these go "
           "{:g} tiles east and {:g} south. Use wind_mps {:.8g} with wind_toward_deg {:.8g}. "
           "A texture is always frozen; other clouds thaw with an evolution above 0.",
           tile_m, shown.x, shown.y, glm::length(whole) * tile_m / *scene.loop_s,
           azimuth_deg_of({whole.x, 0, whole.y}))});
}

}  // namespace skybake
