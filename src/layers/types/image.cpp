#include "layers/context.hpp"
#include "layers/image/sky_texture.hpp"
#include "light/painted.hpp"
#include "support/errors.hpp"
#include "support/notes.hpp"
#include "view/targets.hpp"

namespace skybake {
namespace {

/// The first choice, which leaves the matter to a manifest and to the files themselves.
constexpr int automatic = 0;

std::vector<std::string> choices(std::vector<std::string> names) {
  std::erase(names, "tile");
  names.insert(names.begin(), "auto");
  return names;
}

class ImageLayer : public Layer {
 public:
  std::vector<fs::path> path;
  int target = automatic;
  int layout = automatic;
  double intensity = 1;
  bool has_ground = true;

  FieldTable fields() override {
    return {
        field::paths("path", path,
                     "Required: a panorama, cross, strip, grid, KTX2 or DDS file, a folder of "
                     "faces, or six paths in the order +X -X +Y -Y +Z -Z."),
        field::choice("target", target, choices(target_names()),
                      "The engine that the files were made for. With auto, a manifest says, or "
                      "else they are taken as an image viewer shows them."),
        field::choice("layout", layout, choices(layout_names()),
                      "With auto, a manifest says, or else the picture's shape."),
        field::number("intensity", intensity, {0, 1e6}, "Multiplies the picture's linear light."),
        field::flag("has_ground", has_ground,
                    "Where the picture lights the other layers, its horizon hides sun and stars, "
                    "and warms low light. Off for outer space."),
    };
  }

  void check(const Scene& /*scene*/, Complaints& complaints) const override {
    if (path.size() != 1 && path.size() != 6) {
      complaints.push_back(
          {"path", fmt::format("an image needs a \"path\": one picture, a folder or six faces{}.",
                               path.empty() ? "" : fmt::format(", not {} paths", path.size()))});
      return;
    }
    try {
      // Only a folder can be wrong in a way that shows without reading its pictures.
      if (fs::is_directory(path[0])) source();
    } catch (const InputError& error) {
      complaints.push_back({"path", error.what()});
    }
  }

  void check_files(const Scene& /*scene*/) const override { unfold(source()); }

  void supply_light(LayerContext& context) const override {
    std::vector<ColorStop> stops = sky(context).stops;
    for (ColorStop& stop : stops) stop.color *= intensity;
    const GradientTable& table =
        context.cache.get(gl::Key("image light", stops), [&] { return tabulate_gradient(stops); });
    supply_painted_light(table, to_local(), has_ground, context.lighting);
  }

  void prepare(LayerContext& context) const override {
    const SkyTexture& shown = sky(context);
    const bool is_cube = shown.texture.spec().shape == gl::Shape::cube;
    // Every image layer must have both members, whichever it reads.
    const gl::Texture& unused = context.cache.get(gl::Key("image unused", is_cube), [&] {
      return gl::Texture(is_cube ? gl::TextureSpec{}
                                 : gl::TextureSpec{{1, 1, 6}, gl::Format::rgba8, gl::Shape::cube});
    });
    context.set("cube", is_cube ? shown.texture : unused);
    context.set("panorama", is_cube ? unused : shown.texture);
    context.set("is_cube", is_cube);
    context.define(is_cube ? "IMAGE_CUBES" : "IMAGE_PANORAMAS");
    context.set("texels", dvec2(shown.texture.spec().size));
    context.set("north_u", 0.5 - shown.centre_deg / 360);
    context.set("zenith", shown.zenith);
    context.set("nadir", shown.nadir);
    // One texel of a float picture may hold most of its light, so those take more taps.
    context.set("taps", shown.is_float ? dvec2(1.4, 1.6) : dvec2(1, -0.35));
  }

 private:
  ImageSource source() const {
    return find_source(path, target == automatic ? "" : choices(target_names())[target],
                       layout == automatic ? "" : choices(layout_names())[layout]);
  }

  const SkyTexture& sky(LayerContext& context) const {
    gl::Key key("image", target, layout);
    for (const fs::path& given : path) {
      for (const fs::path& file : files_behind(given)) {
        std::error_code reading_will_say;
        key = gl::Key("", key, file.string(), fs::last_write_time(file, reading_will_say));
      }
    }
    return context.cache.get(key, [&] {
      const UnfoldedSky unfolded = unfold(source());
      if (!unfolded.guess.empty()) note(unfolded.guess);
      return upload_sky(unfolded);
    });
  }
};

}  // namespace

LayerType image_type() {
  return {"image",
          "A photographed or painted sky, in any layout. Its alpha lets layers behind show.",
          Role::picture, construct<ImageLayer>};
}

}  // namespace skybake
