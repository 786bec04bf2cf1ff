#pragma once

// The automatic exposure of a physical sky. Its meter reads the light around the camera, never the
// picture, so all views agree and it changes only as the light does.
namespace skybake {

/// Illuminances in clear air.
struct Incident {
  double from_above_lux = 0;
  double from_below_lux = 0;
  double beam_lux = 0;  ///< On a surface that faces the light.
};

/// A luminance that stands for the scene, in cd/m2.
double metered_nits(const Incident& incident);

/// Scene units per cd/m2. It adapts only in part, as the eye does, so that night stays dark.
double automatic_exposure(double metered_nits, double cloud_cover);

/// The same for a camera at ISO 100, whose white is 1.2 times 2^EV cd/m2 (ISO 12232).
double fixed_exposure(double ev100);

/// How much of the stars shows: 1 on a moonless night, 0 by day.
double night_sky_visibility(double metered_nits);

}  // namespace skybake
