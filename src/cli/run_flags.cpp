#include "cli/run_flags.hpp"

#include "cli/flag_values.hpp"
#include "cli/progress.hpp"
#include "cli/watch.hpp"
#include "preset/builtins.hpp"
#include "sequence/contact_sheet.hpp"
#include "sequence/ffmpeg.hpp"
#include "support/errors.hpp"

namespace skybake::cli {
namespace {

Preset load(const JobFlags& flags, const std::string& further_set = {}) {
  std::vector<std::string> sets = flags.sets;
  if (!further_set.empty()) sets.push_back(further_set);
  return load_preset(flags.preset, sets, {.from_target = flags.from});
}

/// The rest of the flags have loaded already, so what is wrong now is the sweep.
Preset load_variant(const JobFlags& flags, const std::string& set) {
  try {
    return load(flags, set);
  } catch (const InputError& error) {
    std::string_view cause = error.what();
    if (const std::string untyped = "--set " + set + ": "; cause.starts_with(untyped)) {
      cause.remove_prefix(untyped.size());
    }
    throw InputError("--sweep {}: {}", flags.sweep, cause);
  }
}

Manifest run_sweep(const JobFlags& flags, const Job& job, Studio& studio, Listener& listener) {
  std::vector<SheetCell> cells;
  for (const std::string& set : sweep_sets(flags.sweep))
    cells.push_back({set, load_variant(flags, set)});
  return write_contact_sheet(cells, job.request, job.timeline, studio, listener);
}

void run_once(const JobFlags& flags, const Preset& preset, Studio& studio) {
  Progress progress(flags.quiet);
  const Job job{.preset = preset,
                .request = request_of(flags),
                .timeline = timeline_of(flags, preset),
                .video_quality = video_quality_of(flags),
                .force = flags.force,
                .wants_manifest = flags.json};
  const Manifest manifest = flags.sweep.empty() ? run_job(job, studio, progress)
                                                : run_sweep(flags, job, studio, progress);
  progress.report(flags.output, studio.device_name());
  if (flags.json) manifest.print(stdout);
  if (std::fflush(stdout) != 0 || std::ferror(stdout) != 0) {
    throw SystemError("the files are written, but standard output did not take the manifest.");
  }
}

}  // namespace

int run_flags(const JobFlags& flags) {
  request_of(flags);  // No saved file can mend a flag, so --watch must not wait on one.
  if (!flags.sweep.empty() && !flags.frames.empty()) {
    throw InputError("--sweep writes one sheet. Leave out --frames.");
  }
  if (!flags.video_quality.empty() && !is_video(flags.output)) {
    throw InputError("--video-quality: {} is no video. Use --quality for pictures.", flags.output);
  }
  Studio studio(flags.device);
  if (flags.watch) {
    watch({.preset = flags.preset,
           .load = [&] { return load(flags); },
           .run = [&](const Preset& preset) { run_once(flags, preset, studio); },
           .on_picture_changed = [&] { studio.forget_textures(); }});
  }
  run_once(flags, load(flags), studio);
  return 0;
}

int run_contact_sheet(const JobFlags& flags, const std::vector<std::string>& names) {
  Progress progress(flags.quiet);
  std::vector<SheetCell> cells;
  cells.reserve(names.size());
  for (const std::string& name : names) {
    cells.push_back({name, parse_preset(std::string(builtin_preset_text(name)))});
  }
  Studio studio(flags.device);
  write_contact_sheet(cells, request_of(flags), {}, studio, progress);
  progress.report(flags.output, studio.device_name());
  return 0;
}

}  // namespace skybake::cli
