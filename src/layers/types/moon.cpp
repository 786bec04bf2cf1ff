#include <algorithm>
#include <bit>

#include "layers/context.hpp"

namespace skybake {
namespace {

constexpr double true_moon_radius_deg = 0.259;
constexpr double painted_moon_radius_deg = 2.2;

// The moon as the viewer sees it.
struct Pose {
  dmat3 axes;      // Right, up and toward the viewer, in the world.
  dvec3 sunlight;  // Toward the sun, in those axes.

  double lit_share() const { return (1 + sunlight.z) / 2; }
};

class Moon : public Layer {
 public:
  std::optional<double> azimuth_deg;
  std::optional<double> elevation_deg;
  std::optional<double> radius_deg;
  std::optional<double> phase;
  double tilt_deg = 20;
  Color color{1};
  double brightness = 1;
  double glow = 1;
  double earthshine = 1;

  FieldTable fields() override {
    return {
        field::number("azimuth_deg", azimuth_deg, field::any_angle_deg,
                      "Where it stands: by `sun.utc`, otherwise 20."),
        field::number("elevation_deg", elevation_deg, field::elevation_range_deg,
                      "How high it stands: by `sun.utc`, otherwise 22."),
        field::number("radius_deg", radius_deg, {0.001, 60},
                      "The disc's radius: the true one under an atmosphere, otherwise 2.2."),
        field::number("phase", phase, {-1e6, 1e6},
                      "0 is new, 0.25 first quarter, 0.5 full and 1 new again. By `sun.utc`, "
                      "otherwise 0.42."),
        field::number("tilt_deg", tilt_deg, field::any_angle_deg,
                      "Turns face and phase clockwise, unless `sun.utc` does."),
        field::color("color", color, "Tints the disc and its light."),
        field::number("brightness", brightness, {0, 1e4}, "Scales the disc and its light."),
        field::number("glow", glow, {0, 100}, "The halo; 0 is none."),
        field::number("earthshine", earthshine, {0, 100}, "The faint light on the dark side."),
    };
  }

  void place_lights(const Scene& scene, Lighting& lighting) const override {
    if (lighting.moon) return;  // The first moon in the list lights the sky.
    const Pose pose = pose_in(scene);
    // Allen's "Astrophysical Quantities": a half moon gives a tenth of a full moon's light.
    const double angle_deg = glm::degrees(std::acos(std::clamp(pose.sunlight.z, -1.0, 1.0)));
    const double share = std::pow(10, -0.4 * (0.026 * angle_deg + 4e-9 * std::pow(angle_deg, 4)));
    lighting.moon = {.direction = -pose.axes[2],
                     .tint = color * brightness * pose.lit_share(),
                     .physical_strength = share / std::max(pose.lit_share(), share)};
  }

  void prepare(LayerContext& context) const override {
    const Lighting& lighting = context.lighting;
    const Pose pose = pose_in(context.scene);
    const auto& ephemeris = context.scene.ephemeris;
    const double true_deg = ephemeris ? ephemeris->moon_radius_deg : true_moon_radius_deg;
    const double radius_rad = glm::radians(
        radius_deg.value_or(lighting.is_physical ? true_deg : painted_moon_radius_deg));
    // A disc of the true size shows little detail, and must outshine its halo.
    const double brilliance =
        lighting.is_physical ? 3 - 2 * glm::smoothstep(0.3, 1.0, glm::degrees(radius_rad)) : 1;
    const Color radiance = color * brightness * brilliance * lighting.moon_radiance;
    const Color shown = radiance / std::max(brightest_channel(radiance), 1.0);
    context.set("to_local", glm::transpose(pose.axes));
    context.set("sunlight", pose.sunlight);
    context.set("radius", chord_of(radius_rad));
    context.set("radiance", radiance);
    context.set("earthshine", 0.012 * earthshine * (1.1 - pose.lit_share()));
    context.set("halo",
                shown * glow * std::pow(pose.lit_share(), 1.5) * (lighting.has_ground ? 1.0 : 0.1));

    const double diameter = 2 * std::sin(radius_rad);
    const auto wanted = unsigned(std::clamp(2 * diameter / context.widest_pixel_rad, 8.0, 2048.0));
    const int side = int(std::bit_ceil(wanted));
    context.set("face", context.cache.get(gl::Key("moon", side, pose.sunlight, earthshine),
                                          [&] { return draw_face(context, side); }));
    context.set("uv_per_rad", 1 / diameter);
    context.set("texels_per_rad", 0.6 * side / diameter);
  }

 private:
  // Each level is drawn for its own footprint, so `side` changes no level that a pixel reads.
  static gl::Texture draw_face(const LayerContext& context, int side) {
    gl::Texture face({.size = {side, side, 1}, .format = gl::Format::rgba16f, .mipmapped = true});
    for (int level = 0; side >> level > 0; ++level) {
      context.draw("layers/moon/face.glsl", {&face}, {{"u_side", double(side >> level)}},
                   {.level = level});
    }
    return face;
  }

  Pose pose_in(const Scene& scene) const {
    const auto& ephemeris = scene.ephemeris;
    const dvec3 place = ephemeris ? ephemeris->moon_direction : direction_at(20, 22);
    const double azimuth = azimuth_deg.value_or(azimuth_deg_of(place));
    const double elevation = elevation_deg.value_or(elevation_deg_of(place));
    const double angle = 2 * pi * glm::fract(phase.value_or(0.42));
    Pose pose{rotation_from_angles(azimuth, elevation, tilt_deg),
              {std::sin(angle), 0, -std::cos(angle)}};
    if (ephemeris) {
      // The moon's axis stays within 2 degrees of the ecliptic's.
      const dvec3 pole = ephemeris->equatorial_to_world * dvec3(0, -0.39778, 0.91748);
      const dmat3 upright = rotation_from_angles(azimuth_deg_of(place), elevation_deg_of(place), 0);
      const double roll_deg =
          glm::degrees(std::atan2(glm::dot(pole, upright[0]), glm::dot(pole, upright[1])));
      const dmat3 real =
          rotation_from_angles(azimuth_deg_of(place), elevation_deg_of(place), roll_deg);
      pose.axes = rotation_from_angles(azimuth, elevation, roll_deg);
      if (!phase) pose.sunlight = glm::transpose(real) * ephemeris->moon_to_sun;
    }
    pose.axes = to_world() * pose.axes;
    return pose;
  }
};

}  // namespace

LayerType moon_type() {
  return {"moon", "A lit sphere with maria, craters and phase, which lights the night.",
          Role::celestial, construct<Moon>};
}

}  // namespace skybake
