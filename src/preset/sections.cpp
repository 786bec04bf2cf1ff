#include "preset/sections.hpp"

#include <map>

#include "support/errors.hpp"

namespace skybake {
namespace {

// From Android's east, north and up to the world's east, up and south.
const dmat3 world_from_sensor{{1, 0, 0}, {0, 0, -1}, {0, 1, 0}};

void place_by_clock(const SunSection& sun, Scene& scene, Complaints& complaints) {
  if (sun.utc.empty() || !sun.latitude_deg || !sun.longitude_deg) {
    complaints.push_back({sun.utc.empty()    ? "utc"
                          : sun.latitude_deg ? "longitude_deg"
                                             : "latitude_deg",
                          "missing. A sun by date needs utc, latitude_deg and longitude_deg."});
    return;
  }
  try {
    scene.ephemeris = ephemeris_at(parse_utc(sun.utc) + sun.time_scale.integral, *sun.latitude_deg,
                                   *sun.longitude_deg);
    scene.sun_direction = scene.ephemeris->sun_direction;
  } catch (const InputError& error) {
    complaints.push_back({"utc", error.what()});
  }
  if (std::abs(sun.time_scale.integral_per_loop) > 1e-6) {
    complaints.push_back(
        {"time_scale",
         fmt::format("a running clock cannot loop, and this one gains {:.6g} s in loop_s. Use "
                     "time_scale 0, or give the sun by angles, with spin_dps {:.10g}.",
                     sun.time_scale.integral_per_loop, 360 / scene.loop_s.value_or(1))});
  }
}

}  // namespace

FieldTable TopSection::fields() {
  return {
      field::integer("version", version, {1, 1}, "The version of the preset format."),
      field::text("description", description, "One line on what this is."),
      field::integer("seed", seed, {-2147483647, 2147483647}, "Varies the shapes of every layer."),
      field::number("loop_s", loop_s, {1e-3, 1e9},
                    "The time after which the picture repeats, with no jump.")
          .fixed(),
  };
}

FieldTable SunSection::fields() {
  return {
      field::number("azimuth_deg", azimuth_deg, field::any_angle_deg, "Clockwise from north."),
      field::number("elevation_deg", elevation_deg, field::elevation_range_deg,
                    "Above the horizon."),
      field::direction("direction", direction, "Toward the sun, in place of the angles."),
      field::text("utc", utc,
                  "The date and time at 0 s, such as 2025-06-21T18:30Z, in place of the angles. It "
                  "also places the moon and turns the stars."),
      field::number("latitude_deg", latitude_deg, {-90, 90}, "With `utc`; north is positive."),
      field::number("longitude_deg", longitude_deg, {-360, 360}, "With `utc`; east is positive."),
      field::rate(
          "time_scale", time_scale, {-1e7, 1e7},
          "Seconds on the clock of `utc` for each second of animation. Wind is not sped up."),
      field::rate(
          "spin_dps", spin_dps, {-3600, 3600},
          "Makes the sun orbit: degrees a second, anticlockwise seen from the tip of `spin_axis`."),
      field::direction("spin_axis", spin_axis, "The axis of the orbit."),
  };
}

void SunSection::place_in(Scene& scene, bool is_by_date, Complaints& complaints) const {
  scene.sun_direction = direction.value_or(direction_at(azimuth_deg, elevation_deg));
  if (is_by_date) place_by_clock(*this, scene, complaints);
  scene.sun_direction = rotation_about(spin_axis, spin_dps.integral) * scene.sun_direction;
}

FieldTable CameraSection::fields() {
  return {
      field::number("yaw_deg", yaw_deg, field::any_angle_deg, "The azimuth that it looks toward."),
      field::number("pitch_deg", pitch_deg, field::any_angle_deg, "Up is positive."),
      field::number("roll_deg", roll_deg, field::any_angle_deg, "Clockwise, seen from behind."),
      field::quaternion("rotation", rotation,
                        "In place of the angles. The identity looks north, along -Z, with +Y up."),
      field::quaternion("device_rotation", device_rotation,
                        "In place of the angles, as Android's rotation-vector sensor gives it: X "
                        "east, Y north, Z up. The identity looks down, with north at the top."),
      field::number("fov_deg", fov_deg, {0.01, 360},
                    "The vertical field of view; under 180 in perspective."),
      field::choice("projection", projection, {"perspective", "fisheye"},
                    "A fisheye is equidistant."),
      field::vector("position_m", position_m, {-1e8, 1e8},
                    "East, up and south. It matters only to clouds, fog and the atmosphere."),
  };
}

void CameraSection::place_in(Sky& sky, Complaints& complaints) const {
  sky.scene.camera_m = position_m;
  sky.camera.fov_deg = fov_deg;
  sky.camera.projection = projection == 0 ? Projection::perspective : Projection::fisheye;
  if (device_rotation) {
    sky.camera.to_world = world_from_sensor * rotation_from_quaternion(*device_rotation);
  } else {
    sky.camera.to_world = rotation ? rotation_from_quaternion(*rotation)
                                   : rotation_from_angles(yaw_deg, pitch_deg, roll_deg);
  }
  if (sky.camera.projection == Projection::perspective && fov_deg >= 180) {
    complaints.push_back(
        {"fov_deg",
         R"(a perspective view spans less than 180 degrees. Narrow it, or use "projection": "fisheye".)"});
  }
}

FieldTable DisplaySection::fields() {
  return {
      field::number("exposure", exposure, {-20, 30},
                    "Under an atmosphere, a fixed EV100 in place of `\"auto\"`."),
      field::number("exposure_ev", display.exposure_ev, {-40, 40},
                    "Stops to add; +1 doubles the light."),
      field::choice("tonemap", tonemap, {"auto", "none", "neutral", "agx", "aces"},
                    "How 8-bit and 16-bit pictures hold bright light. `auto` is `none` unless "
                    "there is an atmosphere."),
      field::flag("dither", display.dither,
                  "Hides banding in 8-bit pictures, by at most one code."),
      field::number("white_balance_k", display.white_balance_k, {2000, 25000},
                    "The colour temperature that is shown as white: 6504, or 5800 under an "
                    "atmosphere with the `auto` tone map. Float output is never balanced."),
  };
}

void DisplaySection::place_in(Sky& sky) const {
  sky.display = display;
  sky.display.tonemap = Tonemap(tonemap);
  sky.scene.exposure_ev100 = exposure;
}

FieldTable all_fields(Layer& layer) {
  FieldTable table = layer.fields();
  for (Field& field : layer.common_fields()) table.push_back(std::move(field));
  return table;
}

const Forms& forms_of(std::string_view owner) {
  static const std::map<std::string_view, Forms> all{
      {"sun",
       {{"azimuth_deg", "elevation_deg"},
        {"direction"},
        {"utc", "latitude_deg", "longitude_deg", "time_scale"}}},
      {"camera", {{"yaw_deg", "pitch_deg", "roll_deg"}, {"rotation"}, {"device_rotation"}}},
      {"layers.gradient", {{"horizon", "zenith", "ground"}, {"stops"}}},
      {"layers.sun", {{"radius_deg"}, {"size_cos"}}},
  };
  static const Forms none;
  const auto found = all.find(owner);
  return found == all.end() ? none : found->second;
}

}  // namespace skybake
