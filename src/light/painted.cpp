#include "light/painted.hpp"

#include <algorithm>
#include <optional>

#include "gl/program.hpp"

namespace skybake {
namespace {

constexpr int table_size = 16001;

// The inverse of gradient_color() in shaders/common/gradient.glsl.
double elevation_deg_at(int texel) {
  return glm::degrees(2 * std::atan(2.0 * texel / (table_size - 1) - 1));
}

// Per degree, from one stop to the next. There is none past the ends, or across a hard edge.
std::optional<Color> slope_after(const std::vector<ColorStop>& stops, std::size_t index) {
  if (index >= stops.size() - 1) return std::nullopt;
  const double span_deg = stops[index + 1].elevation_deg - stops[index].elevation_deg;
  if (span_deg == 0) return std::nullopt;
  return (stops[index + 1].color - stops[index].color) / span_deg;
}

// The harmonic mean, or 0 at a peak, so that the curve never overshoots a stop (Butland, 1980).
Color joined_slope(const Color& own, const std::optional<Color>& neighbour) {
  const Color other = neighbour.value_or(own);
  Color slope(0);
  for (int c = 0; c < 3; ++c) {
    if (own[c] * other[c] > 0) slope[c] = 2 * own[c] * other[c] / (own[c] + other[c]);
  }
  return slope;
}

// A cubic through the stops: the eye sees a line wherever straight blends meet at a corner.
Color color_at(const std::vector<ColorStop>& stops, double elevation_deg) {
  const auto above = std::ranges::upper_bound(stops, elevation_deg, {}, &ColorStop::elevation_deg);
  if (above == stops.begin()) return stops.front().color;
  if (above == stops.end()) return stops.back().color;
  const std::size_t index = above - stops.begin() - 1;
  const ColorStop& below = stops[index];
  const double span_deg = above->elevation_deg - below.elevation_deg;
  const double share = (elevation_deg - below.elevation_deg) / span_deg;
  const Color slope = (above->color - below.color) / span_deg;
  const Color bend = (joined_slope(slope, slope_after(stops, index - 1)) - slope) * (1 - share) -
                     (joined_slope(slope, slope_after(stops, index + 1)) - slope) * share;
  return glm::mix(below.color, above->color, share) + bend * span_deg * share * (1 - share);
}

// A low light is warmed and dimmed as if by clean air, and is gone a little after it sets.
Color beam_transmittance(const dvec3& toward) {
  const double air_mass = 1 / (std::max(toward.y, 0.0) + 0.045);
  const double excess = air_mass - 1 / 1.045;
  // Golden at first, and then orange and red.
  const Color depth(0.006, 0.037 + 0.085 * excess / (excess + 6),
                    0.11 + 0.13 * excess / (excess + 6));
  return glm::exp(-depth * excess) * glm::smoothstep(-6.0, 1.0, elevation_deg_of(toward));
}

void set_irradiance(LightSource& light, const Color& strength, bool has_ground) {
  light.irradiance = light.tint * strength * pi;
  if (has_ground) light.irradiance *= beam_transmittance(light.direction);
  light.irradiance_at_camera = light.irradiance;
}

}  // namespace

GradientTable tabulate_gradient(const std::vector<ColorStop>& stops) {
  GradientTable gradient{gl::Texture({.size = {table_size, 1, 1}}), Color(0), Color(0)};
  std::vector<glm::vec3> texels;
  for (int texel = 0; texel < table_size; ++texel) {
    const Color color = color_at(stops, elevation_deg_at(texel));
    texels.emplace_back(color);
    const double from = std::sin(glm::radians(elevation_deg_at(texel)));
    const double to = std::sin(glm::radians(elevation_deg_at(std::min(texel + 1, table_size - 1))));
    (from >= 0 ? gradient.mean_above : gradient.mean_below) +=
        color * std::abs(to * to - from * from);
  }
  gradient.texture.upload(texels.data(), 3);
  return gradient;
}

void supply_painted_light(const GradientTable& gradient, const dmat3& to_local, bool has_ground,
                          Lighting& lighting) {
  const double sky = luminance(gradient.mean_above);
  const double daylight = has_ground ? glm::clamp(std::sqrt(sky / 0.1), 0.2, 1.0) : 1;
  set_irradiance(lighting.sun, Color(daylight), has_ground);
  for (LightSource& sun : lighting.further_suns) set_irradiance(sun, Color(daylight), has_ground);
  if (lighting.moon) set_irradiance(*lighting.moon, {0.06, 0.085, 0.135}, has_ground);

  lighting.has_ground = has_ground;
  if (has_ground) lighting.sun_depth_deg = -elevation_deg_of(lighting.sun.direction);
  lighting.night_sky_gain =
      1 - glm::smoothstep(std::log(0.012), std::log(0.15), std::log(sky + 1e-9));
  lighting.supplier_source = gl::include("light/painted.glsl");
  gl::add_uniforms(lighting.uniforms,
                   {{"table", &gradient.texture},
                    {"up", glm::transpose(to_local)[1]},
                    {"above", gradient.mean_above},
                    {"below", gradient.mean_below},
                    {"ground", has_ground ? 1.0 : 0.0}},
                   "u_painted_");
}

void supply_vacuum_light(Lighting& lighting) {
  set_irradiance(lighting.sun, Color(1), false);
  for (LightSource& sun : lighting.further_suns) set_irradiance(sun, Color(1), false);
  if (lighting.moon) set_irradiance(*lighting.moon, Color(0.05), false);
  lighting.supplier_source = gl::include("light/vacuum.glsl");
}

}  // namespace skybake
