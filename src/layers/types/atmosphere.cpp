#include "layers/context.hpp"
#include "light/physical.hpp"

namespace skybake {
namespace {

class Atmosphere : public Layer {
 public:
  air::Composition air;
  double ground_haze = 0.2;
  double airglow = 1;

  FieldTable fields() override {
    return {
        field::number("aerosol_optical_depth", air.aerosol_optical_depth, {0, 2},
                      "Haze, straight up at 550 nm: 0.02 in the mountains, 0.15 over a town, 1 in "
                      "smoke."),
        field::number("angstrom_exponent", air.angstrom_exponent, {0, 3},
                      "How much more the haze dims blue than red: 0 for dust or sea salt, 2 for "
                      "smoke."),
        field::number(
            "aerosol_albedo", air.aerosol_albedo, field::unit_range,
            "The share of the light it stops that the haze scatters; the rest is absorbed."),
        field::number("aerosol_g", air.aerosol_g, {0, 0.9},
                      "How tightly the haze's glow gathers about the sun (Cornette-Shanks)."),
        field::number("ozone_du", air.ozone_du, {0, 1000},
                      "Ozone in Dobson units. It makes twilight blue."),
        field::number("ground_albedo", air.ground_albedo, field::unit_range,
                      "The share of light that the ground reflects: 0.06 for sea, 0.8 for snow."),
        field::color("ground_tint", air.ground_tint,
                     "Multiplies `ground_albedo`, for grass, sand or sea."),
        field::number(
            "ground_haze", ground_haze, field::unit_range,
            "Fades the ground into the horizon, for a camera near it. 0 is the true, sharp "
            "edge."),
        field::number("airglow", airglow, {0, 100},
                      "The night sky's own light, in units of 0.0002 cd/m2 at the zenith."),
    };
  }

  void supply_light(LayerContext& context) const override {
    supply_physical_light({air, ground_haze, airglow, context.scene.camera_m.y, to_local(),
                           context.scene.exposure_ev100},
                          context.cache, context.lighting);
  }

  void prepare(LayerContext& context) const override {
    context.set("cloud_cover", context.lighting.cloud_cover);
  }
};

}  // namespace

LayerType atmosphere_type() {
  return {"atmosphere",
          "A physical sky, by day, in twilight and at any height. It lights the other layers.",
          Role::physical_backdrop, construct<Atmosphere>};
}

}  // namespace skybake
