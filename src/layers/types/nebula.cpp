#include <algorithm>
#include <array>

#include "layers/context.hpp"
#include "layers/space/palette.hpp"
#include "support/random.hpp"

namespace skybake {
namespace {

constexpr int source_count = 7;
constexpr int voxels = 96;

// From the hot cores to the cool rims. The seed picks one, unless `colors` is given.
constexpr std::array<std::array<std::uint32_t, 4>, 6> palettes{{
    {0xd8f4ff, 0x3fa9d6, 0xe0903c, 0xb03a2a},
    {0xffe9f0, 0xf0679c, 0xa93a8c, 0x4a3cb0},
    {0xe4fff4, 0x36c2b0, 0x3b6fd0, 0x9a3fa8},
    {0xfff2d0, 0xffa440, 0xd83c38, 0x702a68},
    {0xe6eeff, 0x6c9cff, 0xc858b8, 0xc8403c},
    {0xf4ffe8, 0x58c8a8, 0xc8a040, 0x9c4428},
}};

class Nebula : public Layer {
 public:
  std::vector<Color> colors;
  double density = 1;
  double brightness = 1;
  double dust = 1;
  double filaments = 1;
  double frequency = 1;
  double azimuth_deg = 0;
  double elevation_deg = 10;
  double radius_deg = 180;

  FieldTable fields() override {
    return {
        field::colors("colors", colors,
                      "Up to 7, from the hot cores to the cool rims. By default the seed chooses."),
        field::number("density", density, {0, 20}, "Scales both the gas and the dust."),
        field::number("brightness", brightness, {0, 1e4}, "Scales the glow."),
        field::number("dust", dust, {0, 10}, "How darkly dust hides what is behind; 0 is clear."),
        field::number("filaments", filaments, {0, 10}, "Thin veils of shocked gas; 0 is none."),
        field::number("frequency", frequency, {0.4, 2}, "Higher gives more and smaller clouds."),
        field::number("azimuth_deg", azimuth_deg, field::any_angle_deg, "Where its heart lies."),
        field::number("elevation_deg", elevation_deg, field::elevation_range_deg,
                      "How high its heart lies."),
        field::number("radius_deg", radius_deg, {1, 180},
                      "How far it reaches from there; 180 is the whole sky."),
    };
  }

  void check(const Scene& /*scene*/, Complaints& complaints) const override {
    check_palette(colors, complaints);
  }

  void prepare(LayerContext& context) const override {
    const double gain = context.lighting.night_sky_gain;
    if (gain * density == 0) {
      context.skip();
      return;
    }
    const unsigned mixed = mixed_seed(context.scene);
    const std::vector<Color> palette = colors.empty() ? palette_of(mixed) : colors;
    context.set("palette", palette_steps(palette));
    context.set("hues", double(palette.size() - 1));
    context.set("brightness", brightness * gain);
    context.set("steps", std::array{10, 16, 32}.at(int(context.quality)));
    const dmat3 facing = to_world() * rotation_from_angles(azimuth_deg, elevation_deg, 0);
    context.confine_to({-facing[2], glm::radians(radius_deg)});
    context.set("to_local", glm::transpose(facing));
    context.set("sources", sources(mixed));
    set_shell(context);

    context.set("noise", context.cache.get(gl::Key("nebula noise"), [&] {
      return context.bake("layers/nebula/noise.glsl",
                          {{64, 64, 64}, gl::Format::r32f, gl::Shape::volume, gl::Wrap::repeat});
    }));
    context.set("volume",
                context.cache.get(gl::Key("nebula", mixed, radius_deg, frequency, dust), [&] {
                  const gl::TextureSpec spec{ivec3(voxels), gl::Format::rgba32f, gl::Shape::volume};
                  const gl::Texture forms = context.bake("layers/nebula/forms.glsl", spec);
                  return context.bake("layers/nebula/light.glsl", spec, {{"u_forms", &forms}});
                }));
  }

 private:
  // A small nebula is a large one shrunk by this factor, so that it keeps its detail.
  double size() const { return std::min(radius_deg / 90, 1.0); }

  static std::vector<Color> palette_of(unsigned mixed) {
    std::vector<Color> palette;
    for (const std::uint32_t hex : palettes.at(Random(~mixed).next_bits() % palettes.size())) {
      palette.push_back(color_from_hex(hex));
    }
    return palette;
  }

  // The shell, and the box round the part of it that the nebula fills.
  void set_shell(LayerContext& context) const {
    const double radius_rad = glm::radians(radius_deg);
    const double inner_radius = 1 - 0.55 * size();
    const double across = std::sin(std::min(radius_rad, pi / 2));
    const double edge_cosine = std::cos(radius_rad);
    const dvec3 from(-across, -across, -1);
    const dvec3 to(across, across, -edge_cosine * (edge_cosine > 0 ? inner_radius : 1));
    context.set("size", size());
    context.set("tiles_per_rad", 2.2 * frequency / size());
    context.set("inner_radius", inner_radius);
    context.set("per_edge", radius_deg < 180 ? 0.5 / (1 - edge_cosine) : 0);
    context.set("box_from", from);
    context.set("per_box", 1.0 / (to - from));
    context.set("voxels", double(voxels));
  }

  // The strongest lies at the heart. The rest wander off to both sides, as clouds do along the arm
  // of a galaxy.
  std::vector<dvec4> sources(unsigned mixed) const {
    Random random(mixed);
    const dmat3 lean = rotation_about({0, 0, 1}, random.uniform(-40, 40));
    const double spacing_deg = radius_deg * std::max(0.2, 0.29 * radius_deg / 180);
    const double room = std::pow(std::min(spacing_deg / (45 * size()), 1.0), 1.3);
    std::vector<dvec4> all{{0, 0, -1, 0.7 + 0.4 * room}};
    for (int i = 1; i < source_count; ++i) {
      const int rank = (i + 1) / 2;
      const double along_deg = (rank + random.uniform(-0.3, 0.3)) * (i % 2 == 0 ? -1 : 1);
      const double aside_deg = random.uniform(-0.9, 0.9);
      const double strength = random.uniform(0.3, 1) * room;
      all.emplace_back(lean * direction_at(along_deg * spacing_deg, aside_deg * spacing_deg),
                       strength);
    }
    return all;
  }
};

}  // namespace

LayerType nebula_type() {
  return {"nebula", "A volume of glowing gas and dark dust, over a region or the whole sky.",
          Role::celestial, construct<Nebula>};
}

}  // namespace skybake
