#include "layers/cloud/shade.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>

namespace skybake {
namespace {

constexpr ivec3 shaft_texels(512, 64, 8);  // As in shaders/light/deck.glsl.

// The measure of height that shaders/light/shell.glsl uses.
double shell_height_m(double altitude_m) {
  return altitude_m * (1 + altitude_m / (2 * planet_radius_m));
}

std::string deck_name(int index) { return fmt::format("u_deck{}", index); }

const gl::Texture& bake_shafts(LayerContext& context, const gl::Uniforms& members, int index) {
  const gl::Texture& table = context.cache.get(gl::Key("deck shafts", index), [] {
    return gl::Texture({shaft_texels, gl::Format::r32f, gl::Shape::volume, gl::Wrap::repeat_x});
  });
  gl::Uniforms uniforms{{"u_table", &table},
                        {"u_steps", std::array{10, 20, 40}.at(int(context.quality))}};
  gl::add_uniforms(uniforms, members, "u_deck.");
  context.gpu.dispatch(context.defines() + gl::include("layers/cloud_volume/shafts.glsl"), uniforms,
                       {shaft_texels.x / 8, shaft_texels.y / 8, 1});
  return table;
}

// Taken on the ground, which lies under every deck.
const gl::Texture& bake_glow(LayerContext& context) {
  const gl::Texture& glow = context.cache.get(gl::Key("deck glow"), [] { return gl::Texture({}); });
  context.draw("layers/cloud_volume/glow.glsl", {&glow},
               {{"u_position_m", dvec3(0, -context.scene.camera_m.y, 0)}});
  return glow;
}

}  // namespace

gl::Uniforms deck_placement(const Deck& deck) {
  const double camera_m = shell_height_m(std::max(deck.camera_m.z, 0.01));
  const double floor_m = shell_height_m(deck.floor_m());
  const dvec2 in_tile_m = glm::mod(dvec2(deck.camera_m) - deck.travel_m(), deck.tile_m());
  return {{"to_local", deck.to_local},
          {"camera_m", dvec3(in_tile_m, camera_m - floor_m)},
          {"heights_m", dvec3(camera_m, floor_m, floor_m + deck.depth_m())},
          {"per_box_m", 1.0 / deck.box_m()},
          {"to_light", deck.to_light},
          {"passed", light_passed(deck)}};
}

dvec2 light_passed(const Deck& deck) {
  // Cloud fills more of its deck's height as the cover closes.
  const double depth = deck.extinction_per_m * deck.thickness_m * (1 - deck.kind.variety / 2) *
                       (0.2 + 0.55 * deck.coverage * deck.coverage);
  // Where there are gaps, light also leaves by the clouds' sides.
  const double diffuse =
      glm::mix(1 / (1 + 0.1125 * depth), 1.0, 0.4 * (1 - deck.coverage * deck.coverage));
  return glm::mix(dvec2(1), dvec2(std::exp(-depth), diffuse), deck.coverage);
}

void add_deck_shade(LayerContext& context, const Deck& deck, const gl::Texture& light) {
  Lighting& lighting = context.lighting;
  int index = 0;
  std::string each_deck;
  for (; lighting.uniforms.contains(deck_name(index) + ".light"); ++index) {
    each_deck += fmt::format("f({}) ", deck_name(index));
  }
  lighting.defines += fmt::format(
      "#undef DECK_COUNT\n#undef EACH_DECK\n#define DECK_COUNT {}\n#define EACH_DECK(f) {}f({})\n",
      index + 1, each_deck, deck_name(index));

  lighting.defines += context.defines();  // Says if the deck is turned.

  gl::Uniforms members = deck_placement(deck);
  members["light"] = &light;
  members["shafts"] = &light;
  // A painted backdrop keeps its typed colours, so its air takes no shadows.
  if (lighting.is_physical) members["shafts"] = &bake_shafts(context, members, index);
  gl::add_uniforms(lighting.uniforms, members, deck_name(index) + '.');
  if (!lighting.is_physical) return;
  lighting.uniforms["u_decks_glow"] = &bake_glow(context);
  lighting.defines += "#define CLOUD_SHADE\n";
}

}  // namespace skybake
