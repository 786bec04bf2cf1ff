#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "layers/context.hpp"
#include "layers/space/palette.hpp"
#include "layers/space/planet_profiles.hpp"
#include "support/random.hpp"

namespace skybake {
namespace {

enum PlanetKind { gas, rocky };

// Four colours of the surface, then the air's. The seed picks one, unless the preset gives them.
using Look = std::array<std::uint32_t, 5>;
constexpr std::array<Look, 6> gas_looks{{
    {0xf2eadb, 0xdcc4a0, 0xb57f55, 0x8f4a30, 0xa8bce0},
    {0xf5ead0, 0xe2cc9c, 0xc2a06c, 0x93714c, 0xd8d0b8},
    {0xdcecf8, 0x7fb0e6, 0x4172c8, 0x25408c, 0x78b0ff},
    {0xe6f4ec, 0xa2d2c8, 0x5a9ea2, 0x33626f, 0x90e0e8},
    {0xf6e4dc, 0xd8a8a8, 0x9c6688, 0x583c6c, 0xc8a0f0},
    {0xfae6c0, 0xe8a660, 0xb85630, 0x6c2c24, 0xf0b088},
}};
constexpr std::array<Look, 4> rocky_looks{{
    {0x2c4a26, 0x566c38, 0xa08c5c, 0xd4bc8c, 0x6ca8ff},
    {0x244838, 0x4c7048, 0x8c7450, 0xb88c64, 0x70b8f8},
    {0x54342c, 0x8c4c34, 0xb87c50, 0xdcb488, 0x84b0f0},
    {0x3c3450, 0x6c5064, 0x9c8474, 0xccbca0, 0x78c4e8},
}};

class Planet : public Layer {
 public:
  int kind = gas;
  double azimuth_deg = 0;
  double elevation_deg = 15;
  double radius_deg = 10;
  std::vector<Color> colors;
  double brightness = 1;
  double tilt_deg = -18;
  double lean_deg = 16;
  Rate turn_dps;
  std::optional<dvec3> light_direction;
  double night_light = 0.004;
  double atmosphere = 1;
  std::optional<Color> atmosphere_color;
  double turbulence = 1;
  int storms = 12;
  double clouds = 0.45;
  double sea = 0.6;
  Color sea_color = color_from_hex(0x0a2448);
  double ice = 0.25;
  double craters = 0;
  bool rings = false;
  double ring_inner = 1.3;
  double ring_outer = 2.3;
  double ring_density = 1;
  std::optional<Color> ring_color;

  FieldTable fields() override {
    return {
        field::choice("kind", kind, {"gas", "rocky"}, "A banded giant, or land, sea and clouds."),
        field::number("azimuth_deg", azimuth_deg, field::any_angle_deg, "Where it stands."),
        field::number("elevation_deg", elevation_deg, field::elevation_range_deg,
                      "How high it stands."),
        field::number("radius_deg", radius_deg, {0.01, 80}, "The globe's radius."),
        field::colors("colors", colors,
                      "Up to 7: from a giant's zones to its belts, or from wet land to dry. By "
                      "default the seed chooses."),
        field::number("brightness", brightness, {0, 1e4}, "Scales the globe and its rings."),
        field::number("tilt_deg", tilt_deg, field::any_angle_deg, "Turns the pole clockwise."),
        field::number("lean_deg", lean_deg, field::elevation_range_deg,
                      "Tips the pole toward the viewer, which opens the rings."),
        field::rate("turn_dps", turn_dps, {-1e4, 1e4}, "How fast it turns about its pole."),
        field::direction("light_direction", light_direction,
                         "Lights it from here, instead of from the sun."),
        field::number("night_light", night_light, field::unit_range,
                      "The light on the dark side, as a share of the day's."),
        field::number("atmosphere", atmosphere, {0, 10},
                      "The glowing rim and the soft terminator; 0 is none."),
        field::color("atmosphere_color", atmosphere_color, "By default the seed chooses."),
        field::number("turbulence", turbulence, {0, 3}, "How much bands and clouds swirl."),
        field::integer("storms", storms, {0, 32}, "Oval storms, or a rocky world's cyclones."),
        field::number("clouds", clouds, field::unit_range, "A rocky world's cloud cover."),
        field::number("sea", sea, field::unit_range, "About how much of it lies under water."),
        field::color("sea_color", sea_color, "The colour of deep water."),
        field::number("ice", ice, field::unit_range, "How far its polar caps reach."),
        field::number("craters", craters, field::unit_range, "How cratered its land is."),
        field::flag("rings", rings, "Rings, which shade the globe and are shaded by it."),
        field::number("ring_inner", ring_inner, {1, 20}, "Their inner edge, in the globe's radii."),
        field::number("ring_outer", ring_outer, {1, 20}, "Their outer edge."),
        field::number("ring_density", ring_density, {0, 100}, "Scales their optical depth."),
        field::color("ring_color", ring_color, "By default a paler shade of the globe."),
    };
  }

  void check(const Scene& scene, Complaints& complaints) const override {
    check_palette(colors, complaints);
    if (ring_outer <= ring_inner) {
      complaints.push_back(
          {"ring_outer", fmt::format("the rings have no width. Make it more than ring_inner, {:g}.",
                                     ring_inner)});
    }
    if (scene.loop_s && std::abs(std::remainder(turn_dps.integral_per_loop, 360)) > 1e-3) {
      complaints.push_back(
          {"turn_dps",
           fmt::format("a loop needs whole turns. Use a multiple of {:g}.", 360 / *scene.loop_s)});
    }
  }

  void prepare(LayerContext& context) const override {
    const dmat3 facing = to_world() * rotation_from_angles(azimuth_deg, elevation_deg, tilt_deg);
    const dmat3 to_local = glm::transpose(facing * rotation_about({1, 0, 0}, lean_deg));
    const double radius_rad = glm::radians(radius_deg);
    context.set("to_local", to_local);
    context.set("eye", to_local * facing[2] / std::sin(radius_rad));
    context.set("nearness", std::sin(radius_rad));
    context.set("radius", chord_of(radius_rad));
    context.set("turn", rotation_about({0, -1, 0}, turn_dps.integral));
    set_lights(context, to_local);
    set_surface(context);

    // The rim has faded a fifth of a radius out. The camera may stand within the rings.
    const double reach = std::max(rings ? ring_outer : 0, 1.2) * std::sin(radius_rad);
    context.confine_to({-facing[2], reach < 1 ? std::asin(reach) : pi});
  }

 private:
  void set_lights(LayerContext& context, const dmat3& to_local) const {
    const Lighting& lighting = context.lighting;
    const double gain = 1.1 * brightness * lighting.moon_radiance;
    std::vector<dvec3> directions{to_local * light_direction.value_or(lighting.sun.direction)};
    std::vector<dvec3> tints{gain * lighting.sun.tint};
    for (const LightSource& sun : lighting.further_suns) {
      directions.push_back(to_local * sun.direction);
      tints.push_back(gain * sun.tint * (lighting.is_physical ? sun.physical_strength : 0.6));
    }
    context.set("lights", directions);
    context.set("light_colors", tints);
    context.set("night_light", gain * night_light);
  }

  void set_surface(LayerContext& context) const {
    const unsigned mixed = mixed_seed(context.scene);
    const std::uint32_t pick = Random(~mixed).next_bits();
    const Look& look = kind == gas ? gas_looks.at(pick % gas_looks.size())
                                   : rocky_looks.at(pick % rocky_looks.size());
    std::vector<Color> palette = colors;
    for (int i = 0; i < 4 && colors.empty(); ++i) palette.push_back(color_from_hex(look.at(i)));
    context.set("palette", palette_steps(palette));
    context.set("hues", double(palette.size() - 1));
    context.set("air_color", atmosphere_color.value_or(color_from_hex(look.back())));
    context.set("is_gas", kind == gas);
    // Three sizes of eddy: how many fit in a radius, and how far a step goes in one.
    context.set("eddies", kind == gas
                              ? std::vector<dvec3>{{42, 0.05, 0}, {14, 0.075, 0}, {5.5, 0.02, 0}}
                              : std::vector<dvec3>{{19, 0.05, 0}, {6, 0.018, 0}, {2.3, 0.045, 0}});
    context.set("stretch", kind == gas ? 1.7 : 1.0);
    context.set("atmosphere", atmosphere * (kind == gas ? 0.6 : 1));
    // The terrain's heights are nearly logistic.
    context.set("sea_level", 0.2 * std::log((sea + 1e-4) / (1 - sea + 1e-4)));
    context.set("belts", context.cache.get(gl::Key("belts", mixed),
                                           [&] { return belt_profile(context.gpu, mixed); }));
    if (kind == rocky) context.define("PLANET_ROCKY");

    const double density = rings ? ring_density : 0;
    context.set("ring_profile", context.cache.get(gl::Key("rings", mixed, density), [&] {
      return ring_profile(context.gpu, mixed, density);
    }));
    context.set("per_ring_width", 1 / (ring_outer - ring_inner));
    context.set("ring_tint",
                ring_color.value_or(glm::mix(palette[palette.size() / 3], Color(0.8), 0.5)));
    if (rings) context.define("PLANET_RINGS");
  }
};

}  // namespace

LayerType planet_type() {
  return {"planet", "A gas giant or a rocky world, with an atmospheric rim and rings.",
          Role::celestial, construct<Planet>};
}

}  // namespace skybake
