#include "cli/job_flags.hpp"

#include <CLI/App.hpp>

#include "cli/run_flags.hpp"
#include "support/text.hpp"
#include "view/layouts.hpp"
#include "view/targets.hpp"

namespace skybake::cli {
namespace {

/// Adds options under one heading of --help.
class Group {
 public:
  Group(CLI::App& command, std::string heading) : command_(command), heading_(std::move(heading)) {}

  CLI::Option* value(const char* name, const char* kind, std::string& to, const std::string& help) {
    // An empty value is nearly always a shell variable that was not set.
    const auto refuse_empty = [](const std::string& text) {
      return text.empty() ? "the value is empty" : "";
    };
    return command_.add_option(name, to, help)
        ->type_name(kind)
        ->group(heading_)
        ->check(refuse_empty)
        ->take_last();
  }
  /// For a flag whose repetition would ask for more, not for a change.
  CLI::Option* sole_value(const char* name, const char* kind, std::string& to,
                          const std::string& help) {
    return value(name, kind, to, help)->multi_option_policy(CLI::MultiOptionPolicy::Throw);
  }
  CLI::Option* list(const char* name, const char* kind, std::vector<std::string>& to,
                    const char* help) {
    const auto take = [&to](const CLI::results_t& values) {
      to = values;
      return true;
    };
    return command_.add_option(name, take, help)->type_name(kind)->group(heading_)->take_all();
  }
  void flag(const char* name, bool& to, const char* help) {
    command_.add_flag(name, to, help)->group(heading_);
  }

 private:
  CLI::App& command_;
  std::string heading_;
};

void add_sky_options(Group group, JobFlags& flags) {
  group.list("--set", "PATH=VALUE", flags.sets,
             "Change a value, as in sun.elevation_deg=5 or layers.clouds.coverage=0.7; repeatable");
  group
      .list("--only", "NAME,...", flags.request.only,
            "Draw these layers alone, with alpha, lit and exposed as in the whole sky")
      ->delimiter(',');
  group.flag("--no-sun", flags.request.no_sun, "Keep the sun's light but not its disc");
  group.flag("--no-moon", flags.request.no_moon, "Keep the moon's light but not its disc");
  group.value("--from", "TARGET", flags.from,
              "The convention of a picture that is given as PRESET");
}

void add_picture_options(Group group, JobFlags& flags, const JobHelp& help) {
  const bool is_bake = flags.request.kind == OutputKind::bake;
  group.sole_value("-o,--output", "PATH", flags.output, help.output)->required();
  group.value("--size", is_bake ? "N|WxH" : "WxH", flags.size, help.size);
  if (is_bake) {
    group.value("--target", "NAME", flags.request.target,
                "Name and turn the faces for: " + join(target_names()));
    group.value("--layout", "NAME", flags.request.layout, join(layout_names()));
    group.value("--format", "NAME", flags.request.format,
                "For a folder: png, jpg, tga, exr, hdr, ktx2 or dds");
    group.flag("--ibl", flags.request.ibl, "Also write lighting: irradiance and specular maps");
    group.flag("--preview", flags.request.preview, "Also write a page to look around the sky in");
  }
  group.value("--quality", "NAME", flags.quality, "draft, standard (the default) or high");
  group.value("--depth", "8|16|32", flags.depth, "Bits a channel, where the format has a choice");
  group.value("--units", "NAME", flags.units,
              "Of float pixels: scene (the default, where 1 is display white) or nits");
  if (!is_bake) {
    group.sole_value(
        "--sweep", "PATH=A:B:N", flags.sweep,
        "Write one sheet of N variants, each of --size (480x270), with PATH from A to B");
  }
}

void add_time_options(Group group, JobFlags& flags) {
  group.value("--time", "SECONDS", flags.time, "The time of the first frame (0)");
  group.value("--frames", "N|loop", flags.frames,
              "Make a sequence: N frames, or one loop_s of the preset");
  group.value("--fps", "RATE", flags.fps, "Frames a second, as in 24 or 30000/1001 (30)");
  group.value("--range", "A:B", flags.range, "Make only frames A to B, both included, from 0");
  group.value("--shard", "I/N", flags.shard, "Make only share I of N, from 0");
  group.value("--shutter", "SHARE", flags.shutter,
              "Blur motion over this share of the time between frames, up to 1; film uses 0.5");
  group.value("--shutter-samples", "N", flags.shutter_samples,
              "Skies that a blurred frame averages (4, 8 or 16, by --quality)");
  group.value("--video-quality", "1..100", flags.video_quality,
              "Higher is better and larger; or draft (50), standard (80, the default), high (95)");
}

void add_run_options(Group group, JobFlags& flags) {
  group.flag("--watch", flags.watch,
             "Run again whenever the preset or a file that it uses is saved");
  group.flag("--force", flags.force,
             "Replace files that skybake did not make, and draw finished frames again");
  group.flag("--json", flags.json, "Print the manifest on standard output");
  group.flag("-q,--quiet", flags.quiet, "Print only warnings and errors");
  group.value("--device", "NAME", flags.device,
              "An index or part of a name from `skybake devices`, gpu or software");
}

}  // namespace

Action job_command(CLI::App& command, OutputKind kind, const JobHelp& help) {
  const auto flags = std::make_shared<JobFlags>();
  flags->request.kind = kind;
  command.description(help.description);
  command.footer(help.examples +
                 "\nExit codes: 0 success, 2 bad input or usage, 3 device or file-system failure.");
  command
      .add_option("PRESET", flags->preset,
                  "A preset file, a name from `skybake presets`, a picture, or a folder of faces")
      ->type_name("")
      ->required();
  add_picture_options({command, "Output"}, *flags, help);
  add_sky_options({command, "Sky"}, *flags);
  add_time_options({command, "Animation"}, *flags);
  add_run_options({command, "Running"}, *flags);
  return [flags] { return run_flags(*flags); };
}

}  // namespace skybake::cli
