#include "sequence/video_job.hpp"

#include <nlohmann/json.hpp>

#include "sequence/child_process.hpp"
#include "sequence/describe.hpp"
#include "sequence/ffmpeg.hpp"
#include "sequence/guard.hpp"
#include "sequence/workers.hpp"
#include "support/errors.hpp"
#include "support/interrupt.hpp"
#include "support/json_text.hpp"
#include "support/paths.hpp"

namespace skybake {
namespace {

/// The request for a PNG that holds what a frame of the video does.
OutputRequest picture_request(const Job& job, Container container) {
  OutputRequest request = job.request;
  const auto refuse_if = [&](bool is_asked, std::string_view what, std::string_view remedy) {
    if (is_asked) throw InputError("{}: {}. {}.", request.output.string(), what, remedy);
  };
  const std::string_view use_frames = "Write numbered frames instead, as with -o sky_####.exr";
  refuse_if(job.timeline.shard_count > 1, "a video cannot be made in shards", use_frames);
  refuse_if(request.in_nits, "a video cannot hold --units nits", use_frames);
  refuse_if(request.ibl || request.preview, "a video has no --ibl or --preview", use_frames);
  refuse_if(!request.format.empty(), "the extension picks a video's format", "Leave out --format");
  refuse_if(request.depth > (container == Container::mov ? 16 : 8),
            "of the videos, only .mov takes --depth 16, and none takes 32", use_frames);
  refuse_if(request.layout == "faces", "a video holds one picture a frame, not six faces",
            "Choose another --layout");
  refuse_if(container == Container::gif && job.timeline.fps > 50,
            "players slow down a GIF of more than 50 frames a second", "Lower --fps");
  refuse_if(request.needs_alpha() && container != Container::mov && container != Container::webm,
            "layers on their own need alpha", "Use .mov, .webm or numbered frames");
  request.output.replace_extension(".png");
  return request;
}

ChildProcess start_ffmpeg(const Video& video, const fs::path& temporary, const fs::path& path) {
  try {
    return ChildProcess(ffmpeg_command(video, temporary));
  } catch (const std::system_error& error) {
    throw SystemError(
        "{}: video needs ffmpeg, which cannot be started: {}. Install it (apt install ffmpeg) and "
        "put it on the PATH, or write numbered frames.",
        path.string(), error.code().message());
  }
}

}  // namespace

Manifest run_video_job(const Job& job, Studio& studio, Listener& listener) {
  const fs::path& path = job.request.output;
  const Container container = container_of(path);
  const OutputRequest request = picture_request(job, container);
  const std::vector<int> frames = job.timeline.frames();
  const Output output(request, job.preset.at(job.timeline.start_s));
  for (const int frame : frames) {
    throw_if_interrupted();
    job.timeline.skies_of(job.preset, frame);  // Throws now if some frame breaks a rule.
  }
  const bool saves_manifest = request.kind == OutputKind::bake;
  Guard guard(job.preset, job.force, nullptr);
  guard.check(path, NamedBy::user);
  if (saves_manifest) guard.check(manifest_path_of(path, false), NamedBy::user);
  guard.sweep();

  const nlohmann::ordered_json settings = output.settings();
  const Video video{.container = container,
                    .size = {settings["size"][0].get<int>(), settings["size"][1].get<int>()},
                    .has_alpha = request.needs_alpha(),
                    .is_16_bit = request.depth == 16,
                    .fps = job.timeline.fps,
                    .frame_count = frames.size(),
                    .quality = job.video_quality};
  if (const ivec2 stored = video.stored_size(); stored != video.size) {
    listener.on_warning(fmt::format(
        "H.264 needs even sides, so the edge is repeated to make {}x{}. Other formats keep {}x{}.",
        stored.x, stored.y, video.size.x, video.size.y));
  }
  StagedFiles staged;
  ChildProcess ffmpeg = start_ffmpeg(video, staged.reserve(path), path);
  const auto fail = [&](const std::string& cause) {
    return SystemError("{}: not written, because ffmpeg failed: {}", path.string(), cause);
  };

  Manifest manifest{manifest_head(job, output, studio), true};
  manifest.video = name_in(path.parent_path(), path);
  listener.on_start(frames.size(), 1, 0);
  Workers feeder(1, std::min(output.jobs_that_fit(), 3));
  for (const int frame : frames) {
    nlohmann::ordered_json light;
    std::vector<Image> pictures =
        output.pictures(studio.renderer(), job.timeline.skies_of(job.preset, frame), &light);
    feeder.add([&, picture = std::move(pictures.front())] {
      if (!ffmpeg.feed(picture.bytes())) throw fail(ffmpeg.finish().value_or("it stopped early."));
      listener.on_steps(1);
    });
    if (saves_manifest || job.wants_manifest) {
      manifest.current.push_back({.json = json_line(frame_members(job, frame, light))});
    }
  }
  feeder.finish();
  if (const auto failure = ffmpeg.finish()) throw fail(*failure);
  if (saves_manifest) manifest.stage(staged, manifest_path_of(path, false));
  staged.commit();
  return manifest;
}

}  // namespace skybake
