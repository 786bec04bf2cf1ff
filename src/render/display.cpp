#include "render/display.hpp"

#include <fmt/format.h>

#include <array>

namespace skybake {
namespace {

// The Planckian locus in CIE 1960 uv (Krystek, 1985), as XYZ with Y = 1.
dvec3 black_body_xyz(double kelvin) {
  const double u = (0.860117757 + (1.54118254e-4 + 1.28641212e-7 * kelvin) * kelvin) /
                   (1 + (8.42420235e-4 + 7.08145163e-7 * kelvin) * kelvin);
  const double v = (0.317398726 + (4.22806245e-5 + 4.20481691e-8 * kelvin) * kelvin) /
                   (1 + (-2.89741816e-5 + 1.61456053e-7 * kelvin) * kelvin);
  return {1.5 * u / v, 1, (4 - u - 10 * v) / (2 * v)};
}

// Bradford adaptation that shows light of `kelvin` as light of 6504 K, the display's white.
dmat3 white_balance(double kelvin) {
  const dmat3 xyz_from_rgb(0.4124564, 0.2126729, 0.0193339, 0.3575761, 0.7151522, 0.1191920,
                           0.1804375, 0.0721750, 0.9503041);
  const dmat3 cones_from_xyz(0.8951, -0.7502, 0.0389, 0.2664, 1.7135, -0.0685, -0.1614, 0.0367,
                             1.0296);
  const dvec3 gains =
      (cones_from_xyz * black_body_xyz(6504)) / (cones_from_xyz * black_body_xyz(kelvin));
  const dmat3 cones_from_rgb = cones_from_xyz * xyz_from_rgb;
  return glm::inverse(cones_from_rgb) * dmat3(gains.x, 0, 0, 0, gains.y, 0, 0, 0, gains.z) *
         cones_from_rgb;
}

}  // namespace

DisplayPass display_pass(const Display& display, bool is_physical, double gain,
                         const Image& target) {
  const std::array tonemaps{is_physical ? "film" : "none", "none", "neutral", "agx", "aces"};
  DisplayPass pass{fmt::format("#define TONEMAP tonemap_{}\n", tonemaps.at(int(display.tonemap)))};
  // The film curve is balanced as a camera is for daylight, so that sunlit clouds are white.
  std::optional<double> white_k = display.white_balance_k;
  if (is_physical && display.tonemap == Tonemap::automatic) white_k = white_k.value_or(5800);
  dmat3 balance(gain);
  if (target.type() == SampleType::f32) {
    pass.defines += "#define OUTPUT_FLOAT\n";
  } else if (white_k) {
    pass.defines += "#define BALANCES_WHITE\n";
    balance *= white_balance(*white_k);
  }
  if (target.channels() == 4) pass.defines += "#define OUTPUT_ALPHA\n";
  pass.uniforms["u_balance"] = balance;
  pass.uniforms["u_dither"] = display.dither && target.type() == SampleType::u8 ? 1 / 255.0 : 0.0;
  return pass;
}

}  // namespace skybake
