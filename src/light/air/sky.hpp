#pragma once

#include "light/air/solver.hpp"

// The sky of one light around one camera, on a coarse grid of elevations and azimuths.
namespace skybake::air {

/// Elevations, from the nadir up, crowded toward the horizon from both sides. The horizon has two
/// rows, one for ground and one for sky. They are counted in the tangent of half the elevation,
/// which a shader finds without trigonometry.
struct Rows {
  static constexpr int ground = 33;
  static constexpr int sky = 65;
  static constexpr int count = ground + sky;

  explicit Rows(double camera_altitude_m);

  /// `row` may have a fraction, except between the horizon's two rows.
  double mu_at(double row) const;

  double altitude_m;
  int azimuths;  ///< In each row, from toward the light to away from it.
  double horizon_tangent;
  double top_tangent;  ///< The zenith or, from space, the edge of the air.
};

/// The paths of the rows.
struct Sightlines {
  Sightlines(const Medium& medium, const Rows& layout);

  Rows rows;
  std::vector<Path> paths;
};

/// The solved columns that a camera can see for one light; the others are null.
class ScatteredLight {
 public:
  /// The first and last column within sight of a camera.
  static std::pair<int, int> columns_in_sight(double altitude_m, double light_mu);

  std::array<const Column*, column_count> columns{};

  /// Where the light stands at `light_mu`, within sight.
  Moments moments_at(double altitude_m, float light_mu) const;
  Spectrum ground_irradiance(float light_mu) const;
};

/// Radiance in cd/m2 for a light as strong as the sun. The aureole is too sharp for the grid, so
/// its part is kept apart, still to be multiplied by the aerosol's phase function.
struct Glow {
  Float4 smooth{};
  Float4 aureole{};
};

/// Aerial perspective is kept at these many evenly spaced opacities along each path.
inline constexpr int haze_slices = 12;

struct SkyGrid {
  struct Cell {
    Glow whole;  ///< With the ground's own light.
    std::array<Glow, haze_slices> haze;
  };
  std::vector<std::vector<Cell>> rows;
};

SkyGrid march_sky(const Solver& solver, const Sightlines& sightlines, const ScatteredLight& light,
                  double light_mu);

}  // namespace skybake::air
