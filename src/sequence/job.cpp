#include "sequence/job.hpp"

#include <nlohmann/json.hpp>

#include "sequence/describe.hpp"
#include "sequence/ffmpeg.hpp"
#include "sequence/frame_names.hpp"
#include "sequence/frame_writer.hpp"
#include "sequence/guard.hpp"
#include "sequence/numbered_job.hpp"
#include "sequence/strays.hpp"
#include "sequence/video_job.hpp"
#include "support/errors.hpp"
#include "support/paths.hpp"

namespace skybake {
namespace {

/// Reports the pixels that a renderer draws, while it lives.
class TileCounter {
 public:
  TileCounter(Renderer& renderer, Listener& listener) : renderer_(renderer) {
    renderer.on_tile = [&listener](ivec2 size) { listener.on_steps(std::size_t(size.x) * size.y); };
  }
  TileCounter(const TileCounter&) = delete;
  TileCounter& operator=(const TileCounter&) = delete;
  ~TileCounter() { renderer_.on_tile = nullptr; }

 private:
  Renderer& renderer_;
};

Manifest run_still_job(const Job& job, Studio& studio, Listener& listener) {
  const fs::path& path = job.request.output;
  const std::vector<Sky> skies = job.timeline.skies_of(job.preset, 0);
  const Output output(job.request, skies.front());
  const bool saves_manifest = job.request.kind == OutputKind::bake;
  Ledger ledger(manifest_path_of(path, output.is_folder()));
  const fs::path page = job.request.preview ? output.preview_page_path() : fs::path();

  std::vector<fs::path> files = output.files();
  if (!page.empty()) files.push_back(page);
  Guard guard(job.preset, job.force, saves_manifest ? &ledger : nullptr);
  for (const fs::path& file : files) {
    guard.check(file, file == path ? NamedBy::user : NamedBy::skybake);
  }
  guard.sweep();

  Manifest manifest{manifest_head(job, output, studio)};
  listener.on_start(1, output.pixel_count(skies.front()) * skies.size(), 0);
  const TileCounter counter(studio.renderer(), listener);
  FrameWriter writer(output, listener);
  writer.draw(output, studio.renderer(), skies,
              [&](WrittenFrame& frame, const nlohmann::ordered_json& light) {
                if (!page.empty())
                  frame.add_preview_page(page, {output.preview_script()}, job.timeline.fps);
                manifest.current = {frame.record(ledger.manifest_path(), light)};
                if (saves_manifest) {
                  manifest = ledger.commit_with(std::move(manifest), frame.staged);
                } else {
                  frame.staged.commit();
                }
              });
  writer.finish();
  warn_of_strays(manifest, 1, listener);
  return manifest;
}

}  // namespace

Manifest run_job(const Job& job, Studio& studio, Listener& listener) {
  const fs::path& path = job.request.output;
  const bool is_sequence = job.timeline.frame_count.has_value();
  if (!is_sequence && (is_video(path) || looks_numbered(path))) {
    throw InputError("{}: how many frames? Add --frames N, or --frames loop.", path.string());
  }
  if (is_video(path)) return run_video_job(job, studio, listener);
  return is_sequence ? run_numbered_job(job, studio, listener)
                     : run_still_job(job, studio, listener);
}

}  // namespace skybake
