#pragma once

#include <memory>
#include <optional>
#include <vector>

#include "layers/layer.hpp"
#include "view/view.hpp"

namespace skybake {

struct Camera {
  dmat3 to_world{1};  ///< The identity looks north, with +Y up.
  double fov_deg = 60;
  Projection projection = Projection::perspective;

  View view(ivec2 size) const {
    return {projection, size, {to_world[0], -to_world[1], -to_world[2]}, fov_deg};
  }
};

enum class Tonemap { automatic, none, neutral, agx, aces };

struct Display {
  double exposure_ev = 0;
  Tonemap tonemap = Tonemap::automatic;
  bool dither = true;
  std::optional<double> white_balance_k;
};

/// A preset at one instant: plain, valid values.
struct Sky {
  Scene scene;
  Camera camera;
  Display display;
  std::vector<std::unique_ptr<Layer>> layers;  ///< Back to front, disabled ones too.
};

}  // namespace skybake
