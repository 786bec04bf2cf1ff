#include "sequence/numbered_job.hpp"

#include <atomic>
#include <nlohmann/json.hpp>

#include "sequence/describe.hpp"
#include "sequence/frame_names.hpp"
#include "sequence/frame_writer.hpp"
#include "sequence/guard.hpp"
#include "sequence/strays.hpp"
#include "support/digest.hpp"
#include "support/errors.hpp"
#include "support/interrupt.hpp"
#include "support/json_text.hpp"
#include "support/parallel.hpp"
#include "support/paths.hpp"

namespace skybake {
namespace {

using nlohmann::ordered_json;

/// All that decides a frame's pixels, given its number. The device is left out, so that a farm's
/// machines need not be alike, and so is the count of frames, so that a sequence can grow.
std::string recipe_of(const Job& job, const Output& output) {
  static const std::string build = digest_of_file("/proc/self/exe");
  const Timeline& timeline = job.timeline;
  return digest(
      json_line({build, job.preset.fingerprint(), output.settings(), job.request.ibl,
                 timeline.start_s, timeline.fps, timeline.shutter, timeline.shutter_samples}));
}

class NumberedJob {
 public:
  NumberedJob(const Job& job, Studio& studio, Listener& listener)
      : job_(job),
        studio_(studio),
        listener_(listener),
        names_(job.request.output),
        frame_count_(job.timeline.frame_count.value_or(1)),
        sky_(job.preset.at(job.timeline.start_s)),
        typical_(output_of(0, sky_)),
        recipe_(recipe_of(job, typical_)),
        ledger_(manifest_path_of(names_.pattern(), false)) {}

  Manifest run() {
    const std::vector<int> frames = job_.timeline.frames();
    const std::vector<int> missing = check_and_find_missing(frames);
    head_ = manifest_head(job_, typical_, studio_);
    listener_.on_start(missing.size(), typical_.files().size(), frames.size() - missing.size());
    try {
      draw(missing);
      if (job_.request.preview) write_preview_page();
    } catch (const std::exception&) {
      settle_if_possible();
      throw;
    }
    Manifest manifest = ledger_.settle_sequence(head_, recipe_, frame_count_);
    warn_of_strays(manifest, frame_count_, listener_);
    return manifest;
  }

 private:
  Output output_of(int frame, const Sky& sky) const {
    OutputRequest request = job_.request;
    request.output = names_.of(frame);
    return {request, sky};
  }

  /// A frame that is a folder is a whole bake, with a manifest of its own.
  fs::path own_manifest_of(int frame) const {
    return typical_.is_folder() ? manifest_path_of(names_.of(frame), true) : fs::path();
  }

  std::vector<int> check_and_find_missing(const std::vector<int>& frames) {
    Guard guard(job_.preset, job_.force, &ledger_);
    if (job_.request.preview) guard.check(names_.preview_page(), NamedBy::skybake);
    std::vector<char> is_done(frames.size());
    parallel_for(frames.size(), [&](std::size_t i) {
      throw_if_interrupted();
      const std::vector<Sky> skies = job_.timeline.skies_of(job_.preset, frames[i]);
      std::vector<fs::path> files = output_of(frames[i], skies.front()).files();
      if (typical_.is_folder()) files.push_back(own_manifest_of(frames[i]));
      std::size_t done = 0;
      for (const fs::path& file : files) done += guard.check(file, NamedBy::skybake, recipe_);
      is_done[i] = done == files.size();
    });
    guard.sweep();
    std::vector<int> missing;
    for (std::size_t i = 0; i < frames.size(); ++i) {
      if (is_done[i] == 0) missing.push_back(frames[i]);
    }
    return missing;
  }

  void draw(const std::vector<int>& frames) {
    FrameWriter writer(typical_, listener_);
    for (const int frame : frames) {
      const std::vector<Sky> skies = job_.timeline.skies_of(job_.preset, frame);
      writer.draw(output_of(frame, skies.front()), studio_.renderer(), skies,
                  std::bind_front(&NumberedJob::commit, this, frame));
    }
    writer.finish();
  }

  void commit(int frame, WrittenFrame& written, const ordered_json& light) {
    if (const fs::path path = own_manifest_of(frame); !path.empty()) {
      ordered_json head = ordered_json::parse(head_);
      head["settings"]["time_s"] = job_.timeline.time_of(frame);
      head["settings"].erase("frames");
      written.add(path, still_manifest(json_line(head), written.record(path, light)) + '\n');
    }
    ordered_json members = frame_members(job_, frame, light);
    members["recipe"] = recipe_;
    ledger_.commit_frame(written.record(ledger_.manifest_path(), members), written.staged);
    has_written_ = true;
  }

  /// It names every frame, whichever shard makes it, so all shards write the same page.
  void write_preview_page() {
    std::vector<fs::path> scripts;
    scripts.reserve(frame_count_);
    for (int frame = 0; frame < frame_count_; ++frame) {
      scripts.push_back(output_of(frame, sky_).preview_script());
    }
    WrittenFrame page;
    page.add_preview_page(names_.preview_page(), std::move(scripts), job_.timeline.fps);
    const ordered_json members{{"frame", Record::preview_frame}, {"recipe", recipe_}};
    ledger_.commit_frame(page.record(ledger_.manifest_path(), members), page.staged);
  }

  void settle_if_possible() {
    try {
      if (has_written_) ledger_.settle_sequence(head_, recipe_, frame_count_);
    } catch (const SystemError&) {
      // The journal stays for the next run, and the first failure is the one to report.
    }
  }

  const Job& job_;
  Studio& studio_;
  Listener& listener_;
  FrameNames names_;
  int frame_count_;
  Sky sky_;
  Output typical_;
  std::string recipe_;
  Ledger ledger_;
  std::string head_;
  std::atomic<bool> has_written_ = false;
};

}  // namespace

Manifest run_numbered_job(const Job& job, Studio& studio, Listener& listener) {
  return NumberedJob(job, studio, listener).run();
}

}  // namespace skybake
