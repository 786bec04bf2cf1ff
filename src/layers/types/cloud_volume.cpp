#include <algorithm>
#include <array>

#include "layers/cloud/cirrus.hpp"
#include "layers/cloud/deck.hpp"
#include "layers/cloud/noise.hpp"
#include "layers/cloud/shade.hpp"
#include "layers/context.hpp"
#include "layers/paint.hpp"

namespace skybake {
namespace {

// As in shaders/layers/cloud_volume/field.glsl.
const dmat3 noise_tilt(0.80, 0.36, -0.48, -0.60, 0.48, -0.64, 0.0, 0.80, 0.60);
constexpr double fine_ratio = 4.7;

// The detail rises through the cloud as it drifts, the fine more slowly, so that lobes boil.
void set_detail_motion(LayerContext& context, const Deck& deck) {
  const dvec2 tile_corner_m =
      deck.travel_m() +
      deck.tile_m() * glm::floor((dvec2(deck.camera_m) - deck.travel_m()) / deck.tile_m());
  dvec2 weights(0);
  for (const std::string prefix : {"", "loop_"}) {
    const DriftCopy& copy = prefix.empty() ? deck.copies.front() : deck.copies.back();
    const auto offset = [&](double frequency, double rise_mps) {
      const dvec3 moved_m(tile_corner_m - copy.travel_m, -rise_mps * copy.age_s);
      return glm::fract(noise_tilt * moved_m * frequency / (4 * deck.lobe_m()) + 0.43 * copy.index);
    };
    context.set(prefix + "coarse_drift", offset(1, 1.2));
    context.set(prefix + "fine_drift", offset(fine_ratio, 0.5));
    weights[copy.index] = copy.weight;
  }
  context.set("weights", weights);
}

void prepare_heaps(LayerContext& context, const Deck& deck, double softness) {
  const DeckVolumes volumes = bake_deck(context.gpu, context.cache, deck);
  context.define("CLOUD_VOLUME_HEAPS");
  context.set("shape", volumes.shape);
  context.set("light", volumes.light);
  context.set("noise", cloud_detail_noise(context.gpu, context.cache));
  context.set("lobe_m", deck.lobe_m());
  context.set("edge_m", deck.lobe_m() * 0.03 * std::exp2(4 * softness - 2));
  context.set("coarseness", deck.kind.pace * std::array{2.0, 0.85, 0.4}.at(int(context.quality)));
  set_detail_motion(context, deck);
}

void prepare_cirrus(LayerContext& context, const Deck& deck) {
  context.define("CLOUD_VOLUME_CIRRUS");
  for (const auto& [member, value] : bake_cirrus(context.gpu, context.cache, deck).members) {
    context.set(member, value);
  }
}

// 1 under the deck, and 0 above it.
double camera_is_under(const Deck& deck) {
  return 1 - glm::smoothstep(deck.base_m, deck.base_m + deck.thickness_m, deck.camera_m.z);
}

// From under a deck, it ends at the horizon.
Cap cap_of(const Deck& deck) {
  const double altitude_m = std::max(deck.camera_m.z, 0.01);
  const double dip_rad = std::acos(planet_radius_m / (planet_radius_m + altitude_m));
  return {glm::transpose(deck.to_local)[1], altitude_m < deck.floor_m() ? pi / 2 + dip_rad : pi};
}

void set_colouring(LayerContext& context, const Deck& deck, const Paint& paint) {
  const Lighting& lighting = context.lighting;
  // A low sun shines in under the deck with its own colour.
  context.set("mixing", 0.9 * glm::smoothstep(0.4, 1.0, deck.coverage) *
                            glm::smoothstep(0.05, 0.25, deck.to_light.z) * camera_is_under(deck));
  // A painted day shows a white card as white. A photograph is exposed for the clouds.
  context.set("beam_gain", lighting.has_ground && !lighting.is_physical ? 1.8 : 1.0);
  const double sun_deg = elevation_deg_of(context.scene.sun_direction);
  context.set("afterglow", 1.6 * glm::smoothstep(-6.0, -1.0, sun_deg) *
                               (1 - glm::smoothstep(1.0, 6.0, sun_deg)));
  paint.prepare(context);
}

class CloudVolume : public Layer {
 public:
  int kind = 0;
  std::optional<double> coverage;
  std::optional<double> base_m;
  std::optional<double> thickness_m;
  double scale = 1;
  double density = 1;
  double haze = 1;
  Drift drift;
  Paint paint;

  FieldTable fields() override {
    std::vector<std::string> names;
    for (const CloudKind& each : cloud_kinds()) names.emplace_back(each.name);
    return paint.with_fields(drift.with_fields({
        field::choice("kind", kind, names, "The genus, which sets the shapes and other defaults."),
        field::number("coverage", coverage, field::unit_range,
                      "The share of the ground under cloud."),
        field::number("base_m", base_m, {0, 3e4}, "The altitude of the base."),
        field::number("thickness_m", thickness_m, {20, 2e4}, "From the base to the highest tops."),
        field::number("scale", scale, {0.1, 10}, "Scales the clouds' width and their detail.")
            .fixed(),
        field::number("density", density, {0.01, 10}, "Scales the kind's extinction."),
        field::number("haze", haze, {0, 10}, "Scales the air in front of the clouds."),
    }));
  }

  void check(const Scene& scene, Complaints& complaints) const override {
    if (scene.loop_s && drift.evolution.integral_per_loop == 0 &&
        drift.wind_mps.travel_per_loop != dvec2(0)) {
      complaints.push_back({"evolution",
                            "frozen volumetric clouds that drift never come back, so they cannot "
                            "loop. Use an evolution above 0, or wind_mps 0."});
    }
  }

  void place_lights(const Scene& scene, Lighting& lighting) const override {
    const Deck deck = deck_at(scene, scene.sun_direction);
    lighting.cloud_cover +=
        (1 - lighting.cloud_cover) * camera_is_under(deck) * (1 - light_passed(deck).x);
  }

  void cast_shade(LayerContext& context) const override {
    const Deck deck = deck_at(context.scene, context.lighting.lights()[0].direction);
    if (deck.coverage == 0) return;
    add_deck_shade(context, deck,
                   deck.kind.is_cirrus ? bake_cirrus(context.gpu, context.cache, deck).light
                                       : bake_deck(context.gpu, context.cache, deck).light);
  }

  void prepare(LayerContext& context) const override {
    const Deck deck = deck_at(context.scene, context.lighting.lights()[0].direction);
    if (deck.coverage == 0) return context.skip();
    context.confine_to(cap_of(deck));
    for (const auto& [member, value] : deck_placement(deck)) context.set(member, value);
    context.set("extinction_per_m", deck.extinction_per_m);
    set_colouring(context, deck, paint);
    if (deck.copies.size() > 1) context.define("CLOUD_VOLUME_LOOPS");
    if (deck.kind.is_cirrus) {
      prepare_cirrus(context, deck);
    } else {
      prepare_heaps(context, deck, paint.softness);
    }
  }

 private:
  Deck deck_at(const Scene& scene, const dvec3& to_light) const {
    const CloudKind& genus = cloud_kinds()[kind];
    const auto in_deck_axes = [&](const dvec3& world) {
      const dvec3 local = to_local() * world;
      return dvec3(local.x, local.z, local.y);
    };
    return {genus,
            coverage.value_or(genus.coverage),
            base_m.value_or(genus.base_m),
            thickness_m.value_or(genus.thickness_m),
            scale,
            genus.extinction_per_m * density,
            mixed_seed(scene),
            drift.copies(scene),
            to_local(),
            in_deck_axes(scene.camera_m),
            in_deck_axes(to_light)};
  }
};

}  // namespace

LayerType cloud_volume_type() {
  return {.name = "cloud_volume",
          .summary = "A volumetric deck of cloud around the planet.",
          .role = Role::placed,
          .construct = construct<CloudVolume>,
          // Each deck takes two of the 16 textures that any device lets a shader read.
          .most_in_a_sky = 4};
}

}  // namespace skybake
