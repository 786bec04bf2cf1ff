#include "light/physical.hpp"

#include "gl/program.hpp"
#include "light/air/tables.hpp"
#include "light/exposure.hpp"

namespace skybake {
namespace {

using namespace air;

// The full moon gives 0.32 lx above the air. Its light is tinted as the dark-adapted eye sees it.
constexpr Color full_moon_per_sun = 2.4e-6 * Color(0.7, 1.02, 1.65);
constexpr double full_moon_nits = 6000;
constexpr Color airglow_nits = 2e-4 * Color(0.6, 1.02, 2);
// The meter reads beams where low clouds catch them, since those stay lit a little after sunset.
constexpr double metered_cloud_altitude_m = 2500;

// One frame's air. Each result is cached by what it reads, so a moving sun solves nothing again.
class Supplier {
 public:
  Supplier(const PhysicalSky& sky, gl::Cache& cache)
      : sky_(sky),
        cache_(cache),
        altitude_m_(std::max(sky.camera_altitude_m, 0.1)),
        air_key_("air", sky.composition),
        view_key_("air view", air_key_, altitude_m_),
        solver_(cache.get(air_key_, [&] { return Solver(sky.composition); })) {}

  /// Gives the source its irradiances in lux, and lets it light the air if that would show.
  void add_light(LightSource& source, const Color& per_sun) {
    const Color strength = per_sun * source.tint * source.physical_strength;
    const dvec3 direction = sky_.to_local * source.direction;
    const double mu = std::clamp(direction.y, -1.0, 1.0);
    source.irradiance = strength * sunlight_lux();
    source.irradiance_at_camera =
        source.irradiance * disc_filter(solver_.medium(), altitude_m_, mu);

    // The last column lies so deep in the night that the light may end there.
    const double hidden_deg = 90 + depth_deg(source);
    const double last_deg = column_zenith_angles_deg.back();
    const double fade = 1 - glm::smoothstep(last_deg - 4, last_deg, hidden_deg);
    if (fade * luminance(source.irradiance) <= 1e-3 * metered_nits_) return;

    const Illuminant& added = illuminants_.emplace_back(
        Illuminant{{direction.x, mu, direction.z}, fade * strength, scattered_light(mu)});
    const double meter_altitude_m = std::min(altitude_m_, 20e3);
    const Ambient here = ambient_of(added, meter_altitude_m, mu);
    // From high up, the bright limb counts long after the air below has gone dark.
    const Ambient limb =
        ambient_of(added, meter_altitude_m, std::cos(glm::radians(std::max(hidden_deg, 0.0))));
    const Color beam =
        disc_filter(solver_.medium(), std::max(altitude_m_, metered_cloud_altitude_m), mu);
    const double limb_share = std::min(10 * std::pow(horizon_mu(altitude_m_), 2), 1.5);
    metered_nits_ +=
        metered_nits({luminance(here.from_above + limb_share * limb.from_above),
                      luminance(here.from_below), luminance(beam * source.irradiance)});
  }

  /// How far a source lies below the horizon, which sinks as the camera rises.
  double depth_deg(const LightSource& source) const {
    return glm::degrees(std::asin(horizon_mu(altitude_m_))) -
           elevation_deg_of(sky_.to_local * source.direction);
  }

  double metered() const { return metered_nits_; }

  gl::Uniforms uniforms(double scene_per_nit) {
    // Airglow is no part of the traced model, so it gives way as twilight outshines it.
    const double outshone = 1 + std::pow(0.3 * metered_nits_ / luminance(airglow_nits), 2);
    const Dressing dressing{scene_per_nit, sky_.ground_haze * std::exp(-altitude_m_ / 600),
                            sky_.airglow * airglow_nits / outshone};
    std::vector<dvec3> lights;
    for (const Illuminant& each : illuminants_)
      lights.insert(lights.end(), {each.direction, each.strength});
    const gl::Key frame_key("air frame", view_key_, lights, dressing);

    const Sightlines& sightlines =
        cache_.get(view_key_, [&] { return Sightlines(solver_.medium(), Rows(altitude_m_)); });
    std::vector<const SkyGrid*> grids;
    for (const Illuminant& each : illuminants_) {
      grids.push_back(&cache_.get(gl::Key("air grid", view_key_, each.direction.y), [&] {
        return march_sky(solver_, sightlines, each.light, each.direction.y);
      }));
    }
    const SkyTables& tables = cache_.get(frame_key, [&] {
      return tabulate_sky(solver_.medium(), sightlines, illuminants_, grids, dressing);
    });

    const dvec3 toward = illuminants_.empty() ? dvec3(0, 1, 0) : illuminants_[0].direction;
    const double zenith_angle = std::acos(toward.y);
    const double reach = std::acos(planet_radius_m / (planet_radius_m + altitude_m_)) + 0.07;
    const dvec2 mu_range(std::cos(std::min(zenith_angle + reach, pi)),
                         std::cos(std::max(zenith_angle - reach, 0.0)));
    const Rows& rows = sightlines.rows;
    return {
        {"sky", &tables.radiance},
        {"haze", &tables.haze},
        {"distances", &cache_.get(gl::Key("air distances", view_key_),
                                  [&] { return tabulate_distances(sightlines); })},
        {"beams", &cache_.get(gl::Key("air beams", air_key_),
                              [&] { return tabulate_beams(solver_.beams()); })},
        {"ambient",
         &cache_.get(gl::Key("air ambient", frame_key),
                     [&] { return tabulate_ambient(illuminants_, mu_range, dressing); })},
        {"ambient_toward", toward},
        {"ambient_range", dvec2(mu_range[0], 1 / (mu_range[1] - mu_range[0]))},
        {"radius_m", planet_radius_m + altitude_m_},
        {"horizon_m", horizon_distance_m(altitude_m_)},
        {"horizon", dvec2(horizon_mu(altitude_m_), rows.horizon_tangent)},
        {"row_scales",
         1.0 / dvec2(-1 - rows.horizon_tangent, rows.top_tangent - rows.horizon_tangent)},
        {"to_local", sky_.to_local},
    };
  }

 private:
  ScatteredLight scattered_light(double mu) {
    ScatteredLight light;
    const auto [first, last] = ScatteredLight::columns_in_sight(altitude_m_, mu);
    for (int index = first; index <= last; ++index) {
      light.columns[index] = index < first_twilight_column
                                 ? &cache_.get(gl::Key("air column", air_key_, index),
                                               [&] { return solver_.day_column(index); })
                                 : &cache_.get(gl::Key("air twilight", air_key_), [&] {
                                     return solver_.twilight_columns();
                                   })[index - first_twilight_column];
    }
    return light;
  }

  const PhysicalSky& sky_;
  gl::Cache& cache_;
  double altitude_m_;
  gl::Key air_key_;
  gl::Key view_key_;
  const Solver& solver_;
  std::vector<Illuminant> illuminants_;
  double metered_nits_ = 0;
};

}  // namespace

void supply_physical_light(const PhysicalSky& sky, gl::Cache& cache, Lighting& lighting) {
  std::vector<LightSource*> sources{&lighting.sun};
  for (LightSource& sun : lighting.further_suns) sources.push_back(&sun);
  Supplier supplier(sky, cache);
  for (LightSource* sun : sources) supplier.add_light(*sun, Color(1));
  if (lighting.moon) supplier.add_light(*sources.emplace_back(&*lighting.moon), full_moon_per_sun);

  const double automatic = automatic_exposure(supplier.metered(), lighting.cloud_cover);
  const double exposure = sky.exposure_ev100 ? fixed_exposure(*sky.exposure_ev100) : automatic;
  for (LightSource* source : sources) {
    source->irradiance *= exposure;
    source->irradiance_at_camera *= exposure;
  }
  lighting.is_physical = true;
  lighting.has_ground = true;
  lighting.sun_depth_deg = supplier.depth_deg(lighting.sun);
  lighting.scene_per_nit = exposure;
  // Stars and moon are shown as the eye has them: no one exposure could hold both.
  lighting.night_sky_gain = night_sky_visibility(supplier.metered()) * exposure / automatic;
  lighting.moon_radiance = full_moon_nits * exposure / (1 + full_moon_nits * automatic / 2.4);
  lighting.supplier_source = table_constants() + gl::include("light/physical.glsl");
  if (sky.to_local != dmat3(1)) lighting.defines += "#define AIR_IS_TURNED\n";
  gl::add_uniforms(lighting.uniforms, supplier.uniforms(exposure), "u_air_");
}

}  // namespace skybake
