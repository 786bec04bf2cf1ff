#pragma once

#include <optional>
#include <string>
#include <vector>

#include "fields/field.hpp"
#include "preset/sky.hpp"

// The parts of a preset other than its layers, as users write them.
namespace skybake {

inline constexpr std::size_t max_layers = 32;

struct TopSection {
  int version = 1;
  std::string description;
  int seed = 0;
  std::optional<double> loop_s;

  FieldTable fields();
};

struct SunSection {
  double azimuth_deg = 140;
  double elevation_deg = 35;
  std::optional<dvec3> direction;
  std::string utc;
  std::optional<double> latitude_deg;
  std::optional<double> longitude_deg;
  Rate time_scale{1};
  Rate spin_dps;
  dvec3 spin_axis{0, 1, 0};

  FieldTable fields();
  void place_in(Scene& scene, bool is_by_date, Complaints& complaints) const;
};

struct CameraSection {
  double yaw_deg = 0;
  double pitch_deg = 0;
  double roll_deg = 0;
  std::optional<dvec4> rotation;
  std::optional<dvec4> device_rotation;
  double fov_deg = Camera().fov_deg;
  int projection = 0;
  dvec3 position_m = Scene().camera_m;

  FieldTable fields();
  void place_in(Sky& sky, Complaints& complaints) const;
};

struct DisplaySection {
  Display display;
  std::optional<double> exposure;
  int tonemap = 0;

  FieldTable fields();
  void place_in(Sky& sky) const;
};

/// A layer's own fields, then those that all layers have.
FieldTable all_fields(Layer& layer);

/// Sets of keys that say one thing in different ways. An object holds keys of one form at most.
using Forms = std::vector<std::vector<std::string>>;

/// `owner` is "sun", "camera", or "layers.TYPE". Empty if it has no forms.
const Forms& forms_of(std::string_view owner);

}  // namespace skybake
