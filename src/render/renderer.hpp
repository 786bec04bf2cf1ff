#pragma once

#include <functional>
#include <memory>
#include <span>
#include <string>
#include <vector>

#include "image/image.hpp"
#include "layers/context.hpp"
#include "preset/sky.hpp"
#include "view/view.hpp"

namespace skybake {

struct RenderSettings {
  Quality quality = Quality::standard;
  /// If not empty, only the layers with these names are drawn. All of them still give light.
  std::vector<std::string> only;
  /// Layers of these types give light but are not drawn.
  std::vector<std::string> hidden_types;
  bool in_nits = false;  ///< Float pixels in cd/m2; for a physical sky only.
  int tile_px = 0;       ///< The side of a tile; 0 suits the device. Never changes a pixel.
};

/// The light of a frame as its files hold it.
struct FrameLight {
  Lighting lighting;
  double output_per_scene = 1;  ///< Multiplies the scene units of `lighting` into float pixels.
};

/// The one renderer. Keep it for a whole sequence: it caches what frames have in common.
class Renderer {
 public:
  explicit Renderer(gl::Gpu& gpu);
  ~Renderer();

  /// Runs the passes that come before any view. `views` are those that draw() will be given.
  FrameLight prepare(const Sky& sky, const RenderSettings& settings, std::span<const View> views);

  /// Draws the prepared sky into `target`, with the view's top left at `origin`. Float pixels are
  /// exposed only; integer ones are also tone-mapped, encoded and dithered. With four channels
  /// the target gets alpha, and with three, black stands behind the sky. Rows that fall above or
  /// below the target are left out.
  void draw(const View& view, Image& target, ivec2 origin = {0, 0});

  /// Takes float pixels from draw(), or an average of such, the rest of the way to integers.
  void develop(const Image& linear, Image& target, ivec2 origin = {0, 0});

  /// If set, draw() calls it with the size of each tile.
  std::function<void(ivec2)> on_tile;

 private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace skybake
