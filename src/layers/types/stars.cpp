#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "layers/context.hpp"
#include "layers/space/cycles.hpp"
#include "layers/space/star_index.hpp"
#include "layers/space/star_list.hpp"
#include "support/errors.hpp"

namespace skybake {
namespace {

constexpr std::string_view packaged_catalog = "/usr/share/xplanet/stars/BSC";
// In scene units, as a long exposure shows it: magnitude 6.5 can just be seen in a 1080p frame.
constexpr double magnitude_zero_irradiance = 8e-5;
constexpr double faintest_glare_magnitude = 3.5;
// Wider pixels take a sample of the stars, which bounds the shader's loop.
constexpr double widest_footprint_rad = 0.125;
// stars.glsl cuts a star off at this many standard deviations.
constexpr double cutoff_deviations = 3.6;

class Stars : public Layer {
 public:
  int count = 9000;
  double brightness = 1;
  double twinkle = 0;
  double milky_way = 0.5;
  double saturation = 1;
  double size_deg = 0.02;
  double glow = 1;
  double spikes = 0;
  bool constellations = true;
  std::vector<std::filesystem::path> catalog;

  FieldTable fields() override {
    return {
        field::integer(
            "count", count, {0, 200000},
            "Stars in the whole sphere. More only adds fainter ones; the eye sees 9000."),
        field::number("brightness", brightness, {0, 1e4}, "Scales the stars and the Milky Way."),
        field::number("twinkle", twinkle, field::unit_range,
                      "How much stars flicker, as they do through air."),
        field::number("milky_way", milky_way, {0, 100},
                      "The band of the galaxy, with its bulge, dust and clusters; 0 is none."),
        field::number("saturation", saturation, {0, 4}, "0 makes every star white.").fixed(),
        field::number("size_deg", size_deg, {0, 1},
                      "A star's width at half its peak, where pixels are finer than that.")
            .fixed(),
        field::number("glow", glow, {0, 10}, "The halo of bright stars; 0 is none."),
        field::number("spikes", spikes, {0, 10}, "Four rays on bright stars, as in a telescope."),
        field::flag("constellations", constellations,
                    "Whether `sun.utc` gives the real stars, from `catalog`."),
        field::paths("catalog", catalog,
                     "A list of stars in Xplanet's form. By default, the Bright Star Catalogue of "
                     "the package xplanet."),
    };
  }

  void check(const Scene& /*scene*/, Complaints& complaints) const override {
    if (catalog.size() > 1) complaints.push_back({"catalog", "this is a list. Give one file."});
  }

  void check_files(const Scene& scene) const override {
    if (are_real(scene)) catalogued_stars(catalog_path());
  }

  void prepare(LayerContext& context) const override {
    const Lighting& lighting = context.lighting;
    const double gain = brightness * lighting.night_sky_gain;
    if (gain < 1e-4) {
      context.skip();
      return;
    }
    // Dusk shows the stars well before it shows anything faint and wide.
    const double darkness = glm::smoothstep(0.7, 1.0, lighting.night_sky_gain);
    const bool has_band = milky_way * darkness > 0;
    const bool has_glare = (glow + spikes) * darkness > 0;
    if (has_band) context.define("STARS_MILKY_WAY");
    if (has_glare) context.define("STARS_GLARE");
    if (spikes > 0) context.define("STARS_SPIKES");
    context.define(fmt::format("STARS_WIDEST_RAD {}", widest_footprint_rad));
    context.set("brightness", gain);
    context.set("band_gain", gain * milky_way * darkness);
    context.set("glow", glow * darkness);
    context.set("spikes", spikes * darkness);
    context.set("variance", deviation_rad() * deviation_rad());

    const dmat3 to_galactic = glm::transpose(to_world() * galactic_to_world(context.scene));
    const double haze = lighting.has_ground && !lighting.is_physical ? 1 : 0;
    const dvec3 twinkle_angles = twinkle_angles_at(context.scene);
    context.set("to_galactic", to_galactic);
    context.set("up", to_galactic[1]);
    context.set("haze", haze);
    context.set("twinkle_angles", twinkle_angles);

    const gl::Texture& band = band_map(context, has_band);
    context.set("band", band);
    context.set("band_per_rad", 0.7 * band.spec().size.x / (2 * pi));

    const Selection selection = select(context, has_band, has_glare);
    const gl::Key index_key("stars", count, mixed_seed(context.scene), selection.blur_rad, has_band,
                            selection.glare_rad,
                            selection.is_real ? catalog_version() : gl::Key(""));
    const StarIndex& index = context.cache.get(index_key, [&] {
      return make_star_index(records(context.scene, selection), selection.blur_rad);
    });
    context.set("cells", index.cells);
    context.set("cells_per_side", double(index.cells.spec().size.x));
    context.set("places", index.places);
    const gl::Key light_key("star light", index_key, gain, milky_way * darkness, saturation,
                            twinkle, twinkle_angles, haze * to_galactic[1], context.quality);
    context.set("lights", context.cache.get(light_key, [&] {
      return context.bake("layers/stars/light.glsl", index.places.spec(),
                          {{"u_irradiances", &index.irradiances}});
    }));
  }

 private:
  // Which stars the index holds, and how far each reaches.
  struct Selection {
    double blur_rad;
    double glare_rad;  // Of a star of magnitude 0.
    bool has_band;
    bool is_real;
  };

  bool are_real(const Scene& scene) const { return constellations && scene.ephemeris; }
  double deviation_rad() const { return glm::radians(size_deg) / 2.355; }

  static dmat3 galactic_to_world(const Scene& scene) {
    if (scene.ephemeris) {
      return scene.ephemeris->equatorial_to_world * glm::transpose(equatorial_to_galactic());
    }
    // The bulge stands low in the north, where the camera looks by default.
    const dmat3 facing = rotation_from_angles(-12, 16, -42);
    return {-facing[2], -facing[0], facing[1]};
  }

  dvec3 twinkle_angles_at(const Scene& scene) const {
    if (twinkle == 0) return dvec3(0);
    return {cycle_angle(scene, 0.71), cycle_angle(scene, 1.67), cycle_angle(scene, 3.1)};
  }

  const gl::Texture& band_map(LayerContext& context, bool has_band) const {
    if (!has_band) {
      return context.cache.get(gl::Key("no milky way"), [] {
        gl::Texture black({});
        black.upload(std::array<float, 4>{}.data());
        return black;
      });
    }
    const int width = 1536 << int(context.quality);
    const gl::Key key("milky way", mixed_seed(context.scene), saturation, width);
    return context.cache.get(key, [&] {
      const ivec3 size(width, width / 6, 1);
      return context.bake("layers/stars/milky_way.glsl",
                          {.size = size, .wrap = gl::Wrap::repeat_x, .mipmapped = true},
                          {{"u_size", dvec2(size)}});
    });
  }

  Selection select(const LayerContext& context, bool has_band, bool has_glare) const {
    // Steps of a quarter octave keep the index while a camera zooms.
    const double pixel_rad = std::min(
        std::exp2(std::ceil(4 * std::log2(context.widest_pixel_rad)) / 4), widest_footprint_rad);
    const double glare_rad = spikes > 0 ? 0.045 : 0.026;
    return {1.01 * cutoff_deviations * std::hypot(0.58 * pixel_rad, deviation_rad()),
            has_glare ? glare_rad : 0, has_band, are_real(context.scene)};
  }

  std::vector<StarRecord> records(const Scene& scene, const Selection& selection) const {
    std::vector<Star> stars = invented_stars(count, mixed_seed(scene));
    if (selection.is_real) {
      const std::vector<Star> real = catalogued_stars(catalog_path());
      std::copy_n(real.begin(), std::min(real.size(), stars.size()), stars.begin());
    }
    if (selection.has_band) {
      const std::vector<Star> grain = milky_way_stars(mixed_seed(scene), !selection.is_real);
      stars.insert(stars.end(), grain.begin(), grain.end());
    }
    std::vector<StarRecord> all;
    all.reserve(stars.size());
    for (const Star& star : stars) {
      const double strength = std::pow(10, -0.4 * star.magnitude);
      const bool glares = star.magnitude < faintest_glare_magnitude;
      all.push_back({{star.direction, glares ? selection.glare_rad * std::pow(strength, 0.3) : 0},
                     {magnitude_zero_irradiance * strength * star_color(star.color_index),
                      star.is_in_milky_way}});
    }
    return all;
  }

  std::filesystem::path catalog_path() const {
    std::filesystem::path path = catalog.empty() ? packaged_catalog : catalog.front();
    if (!std::filesystem::exists(path)) {
      throw InputError(
          "layer \"{}\": the real stars of `sun.utc` need {}. Install the package xplanet, or set "
          "`constellations` to false.",
          name, path.string());
    }
    return path;
  }

  gl::Key catalog_version() const {
    return gl::Key(catalog_path().string(), std::filesystem::last_write_time(catalog_path()));
  }
};

}  // namespace

LayerType stars_type() {
  return {"stars", "Points whose summed light is the same at any size, and the Milky Way.",
          Role::celestial, construct<Stars>};
}

}  // namespace skybake
