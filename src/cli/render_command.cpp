#include <CLI/App.hpp>
#include <cstdio>

#include "cli/commands.hpp"
#include "gl/gpu.hpp"
#include "image/codec.hpp"
#include "preset/preset.hpp"
#include "render/renderer.hpp"
#include "support/errors.hpp"

namespace skybake::cli {

Action render_command(CLI::App& command) {
  struct Flags {
    std::string preset, output, size = "1920x1080", quality = "standard";
    std::vector<std::string> sets, only;
    double time_s = 0;
  };
  const auto flags = std::make_shared<Flags>();
  command.description("Draw the camera's view");
  command.add_option("PRESET", flags->preset)->required();
  command.add_option("-o,--output", flags->output)->required();
  command.add_option("--size", flags->size);
  command.add_option("--time", flags->time_s);
  command.add_option("--quality", flags->quality);
  command.add_option("--set", flags->sets)->allow_extra_args(false);
  command.add_option("--only", flags->only)->delimiter(',')->allow_extra_args(false);
  return [flags] {
    ivec2 size;
    if (std::sscanf(flags->size.c_str(), "%dx%d", &size.x, &size.y) != 2) {
      throw InputError("--size: give WxH.");
    }
    const auto format = format_of(flags->output);
    if (!format) throw InputError("{}: unknown format.", flags->output);
    const Sky sky = load_preset(flags->preset, flags->sets).at(flags->time_s);
    gl::Gpu gpu("");
    Renderer renderer(gpu);
    const View view = sky.camera.view(size);
    const Quality quality = flags->quality == "draft"  ? Quality::draft
                            : flags->quality == "high" ? Quality::high
                                                       : Quality::standard;
    renderer.prepare(sky, {.quality = quality, .only = flags->only}, {&view, 1});
    const FormatTraits& traits = traits_of(*format);
    Image image(size.x, size.y, !flags->only.empty() && traits.has_alpha ? 4 : 3,
                sample_type_for(*format, traits.depths[0]));
    renderer.draw(view, image);
    write_file(flags->output, encode_image(image, *format, traits.depths[0]));
    return 0;
  };
}

}  // namespace skybake::cli
