#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "image/codec.hpp"
#include "layers/context.hpp"
#include "layers/drift.hpp"
#include "layers/paint.hpp"

namespace skybake {
namespace {

constexpr int noise_texels = 512;
constexpr double detail_repeats = 13;
constexpr double detail_weight = 0.36;

/// Two fields of thickness, with what brings each to the scale that the shader expects.
struct Thickness {
  gl::Texture texture;
  dvec4 scale_and_bias{1, 1, 0, 0};
};

gl::TextureSpec tiling(ivec2 size, gl::Format format, bool mipmapped) {
  return {{size, 1}, format, gl::Shape::flat, gl::Wrap::repeat, mipmapped};
}

// Scaled to mean 0 and variance 1, so that coverage means the same for every seed.
Thickness bake_noise(const LayerContext& context, bool is_detail) {
  gl::Texture texture = context.bake(
      "layers/cloud_plane/noise.glsl", tiling(ivec2(noise_texels), gl::Format::rg32f, false),
      {{"u_is_detail", is_detail}, {"u_texels", double(noise_texels)}});
  std::vector<glm::vec2> texels(std::size_t{noise_texels} * noise_texels);
  texture.download(texels.data());
  dvec2 mean(0);
  dvec2 mean_square(0);
  for (const dvec2 texel : texels) {
    mean += texel;
    mean_square += texel * texel;
  }
  mean /= double(texels.size());
  const dvec2 scale = glm::inversesqrt(mean_square / double(texels.size()) - mean * mean);
  return {std::move(texture), {scale, -mean * scale}};
}

// The clouds are in alpha, unless that is opaque throughout. Codes are taken as cover, not as
// light.
template <class Sample>
std::vector<float> cover_in(const Image& image, double white) {
  const std::span<const Sample> samples = image.samples<Sample>();
  const std::size_t channels = image.channels();
  bool uses_alpha = false;
  for (std::size_t i = 3; channels == 4 && i < samples.size(); i += 4) {
    uses_alpha = uses_alpha || samples[i] < white;
  }
  std::vector<float> cover;
  for (std::size_t i = 0; i < samples.size(); i += channels) {
    const double value =
        uses_alpha ? samples[i + 3] : luminance(Color(samples[i], samples[i + 1], samples[i + 2]));
    cover.push_back(value > 0 ? std::min(value / white, 1.0) : 0);
  }
  return cover;
}

Thickness read_texture(const fs::path& path) {
  const Image image = read_image(path);
  const std::vector<float> cover =
      image.type() == SampleType::u8    ? cover_in<std::uint8_t>(image, 255)
      : image.type() == SampleType::u16 ? cover_in<std::uint16_t>(image, 65535)
                                        : cover_in<float>(image, 1);
  gl::Texture texture(tiling({image.width(), image.height()}, gl::Format::r16f, false));
  texture.upload(cover.data());
  return {std::move(texture)};
}

gl::Texture derive(const LayerContext& context, std::string_view pass, const Thickness& thickness,
                   gl::Uniforms uniforms) {
  uniforms["u_fields"] = &thickness.texture;
  uniforms["u_scale_and_bias"] = thickness.scale_and_bias;
  return context.bake(fmt::format("layers/cloud_plane/{}.glsl", pass),
                      tiling(thickness.texture.spec().size, gl::Format::rgba16, true), uniforms);
}

// Never negative, since upturned heaps would be pits; the squares sum to 1.
dvec2 trading_weights(double age_s, double period_s, double swing_rad) {
  const double angle = swing_rad / 2 * (1 + std::sin(2 * pi * std::fmod(age_s / period_s, 1.0)));
  return {std::cos(angle), std::sin(angle)};
}

class CloudPlane : public Layer {
 public:
  double altitude_m = 2000;
  double coverage = 0.45;
  std::vector<fs::path> texture;
  std::optional<double> tile_m;
  double roughness = 1;
  double haze = 1;
  Drift drift;
  Paint paint;

  FieldTable fields() override {
    return paint.with_fields(drift.with_fields({
        field::number("altitude_m", altitude_m, {0, 1e5},
                      "Its height, which must be above the camera."),
        field::number("coverage", coverage, field::unit_range,
                      "The share of the sheet that is cloud. Above or below 0.45, a texture is "
                      "thickened or thinned."),
        field::paths("texture", texture,
                     "A tileable picture, grey or with the clouds in alpha, north at the top. Its "
                     "shapes do not evolve."),
        field::number("tile_m", tile_m, {1, 1e7},
                      "The distance after which it repeats: 32000, or 8000 for a texture. The "
                      "clouds scale with it.")
            .fixed(),
        field::number("roughness", roughness, {0, 1.3}, "From round heaps to ragged shreds.")
            .fixed(),
        field::number("haze", haze, {0, 10}, "Scales the air in front of the clouds."),
    }));
  }

  void check(const Scene& scene, Complaints& complaints) const override {
    if (altitude_m <= scene.camera_m.y) {
      complaints.push_back(
          {"altitude_m",
           fmt::format("{:g} m is not above the viewpoint, at {:g} m. Raise it, lower "
                       "camera.position_m, or use a cloud_volume.",
                       altitude_m, scene.camera_m.y)});
    }
    if (texture.size() > 1) complaints.push_back({"texture", "give one picture, not a list."});
    motion().check_loop(scene, period_m(), complaints);
  }

  void check_files(const Scene& /*scene*/) const override {
    for (const fs::path& path : texture) read_image(path);
  }

  void prepare(LayerContext& context) const override {
    if (coverage == 0) return context.skip();
    set_textures(context);
    set_motion(context);
    paint.prepare(context);
    const double odds = std::clamp(coverage, 1e-4, 1 - 1e-3);
    // The logistic stands in for the normal distribution of the noise.
    context.set("threshold", 0.61 * std::log((1 - odds) / odds) - 0.1);
    context.set("texture_bias", coverage < 0.45 ? coverage / 0.45 - 1 : (coverage - 0.45) / 0.55);
    context.set("edge", 1.5 * paint.softness * paint.softness + 0.005);
    const double height_m = altitude_m - context.scene.camera_m.y;
    context.set("height_m", height_m);
    context.set("height_uv", height_m / period_m());
    // Light that diffuses through to the base comes from above.
    const double light_sine = context.lighting.lights()[0].direction.y;
    context.set("diffused", (0.03 + 0.14 * std::max(light_sine, 0.0)) / pi);
    // Low light has farther to go through a cloud.
    context.set("slant", 1 + 1.3 * glm::smoothstep(0.0, 1.0, 1 - 2 * std::abs(light_sine)));
  }

 private:
  double period_m() const { return tile_m.value_or(texture.empty() ? 32e3 : 8e3); }

  Drift motion() const {
    Drift moving = drift;
    if (!texture.empty()) moving.evolution = {};
    return moving;
  }

  void set_textures(LayerContext& context) const {
    const dvec3 light = to_local() * context.lighting.lights()[0].direction;
    const dvec2 sunward(light.x, light.z);
    const bool is_textured = !texture.empty();
    const gl::Key key =
        is_textured
            ? gl::Key("cloud_plane texture", texture[0].string(), fs::last_write_time(texture[0]))
            : gl::Key("cloud_plane detail", mixed_seed(context.scene), roughness);
    const Thickness& fine = context.cache.get(
        key, [&] { return is_textured ? read_texture(texture[0]) : bake_noise(context, true); });
    const gl::Texture& detail = context.cache.get(gl::Key("cloud_plane lit", key, sunward), [&] {
      return derive(context, "sunward", fine, {{"u_reach_uv", 0.028 * sunward}});
    });
    const gl::Texture& shapes =
        is_textured ? detail : context.cache.get(gl::Key("cloud_plane shapes", key), [&] {
          return derive(context, "slopes", bake_noise(context, false), {});
        });
    context.set("detail", detail);
    context.set("shapes", shapes);
    context.set("texels", double(std::max(shapes.spec().size.x, shapes.spec().size.y)));
    context.set("sunward", sunward);
    context.set("detail_repeats", detail_repeats);
    context.set("detail_octaves", std::log2(detail_repeats));
    context.set("is_textured", is_textured);
    if (is_textured) context.define("CLOUD_PLANE_TEXTURED");
  }

  void set_motion(LayerContext& context) const {
    const dvec3 camera_m = to_local() * context.scene.camera_m;
    const dvec2 camera_uv = glm::fract(dvec2(camera_m.x, camera_m.z) / period_m());
    dvec4 offsets(0);
    std::array weights{dvec4(0), dvec4(0)};
    for (const DriftCopy& copy : motion().copies(context.scene)) {
      const dvec2 offset = glm::fract(camera_uv - copy.travel_m / period_m() +
                                      double(copy.index) * dvec2(0.37, 0.61));
      offsets[2 * copy.index] = offset.x;
      offsets[2 * copy.index + 1] = offset.y;
      weights.at(copy.index) =
          copy.weight * dvec4(trading_weights(copy.age_s, 1400, 0.85),
                              detail_weight * trading_weights(copy.age_s, 310, pi / 2));
      if (copy.index == 1) context.define("CLOUD_PLANE_LOOPS");
    }
    context.set("camera_uv", camera_uv);
    context.set("drift", offsets);
    context.set("weights", weights[0]);
    context.set("loop_weights", weights[1]);
  }
};

}  // namespace

LayerType cloud_plane_type() {
  return {"cloud_plane",
          "A scrolling sheet of cloud above the viewer, procedural or from a texture.",
          Role::placed, construct<CloudPlane>};
}

}  // namespace skybake
