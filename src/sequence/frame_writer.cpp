#include "sequence/frame_writer.hpp"

#include <atomic>

#include "sequence/ffmpeg.hpp"
#include "support/digest.hpp"
#include "support/parallel.hpp"
#include "support/text.hpp"

namespace skybake {

void WrittenFrame::put(std::size_t index, const fs::path& path, std::string_view content) {
  staged.add(path, content);
  std::string checksum = digest(content);
  const std::scoped_lock lock(mutex_);
  checksums_[index] = {path, std::move(checksum)};
}

void WrittenFrame::add(const fs::path& path, std::string_view content) {
  put(checksums_.size(), path, content);
}

void WrittenFrame::add_preview_page(const fs::path& page, std::vector<fs::path> scripts,
                                    double fps) {
  for (fs::path& script : scripts) script = relative_to(page.parent_path(), script);
  add(page, preview_page(scripts, fps));
}

Record WrittenFrame::record(const fs::path& manifest_path,
                            const nlohmann::ordered_json& members) const {
  std::vector<Record::File> files;
  files.reserve(checksums_.size());
  for (const auto& [index, file] : checksums_) {
    files.push_back({name_in(manifest_path.parent_path(), file.first), file.second});
  }
  return Record::of(std::move(files), members);
}

FrameWriter::FrameWriter(const Output& typical, Listener& listener)
    : listener_(listener),
      workers_(core_count(), std::min(typical.jobs_that_fit(), core_count() + 2)) {}

void FrameWriter::draw(const Output& output, Renderer& renderer, std::span<const Sky> skies,
                       std::function<void(WrittenFrame&)> commit) {
  struct Pending {
    WrittenFrame frame;
    std::function<void(WrittenFrame&)> commit;
    std::atomic<int> open_parts = 1;  // The light, and then each file.

    void close_part() {
      if (--open_parts == 0) commit(frame);
    }
  };
  const auto pending = std::make_shared<Pending>();
  pending->commit = std::move(commit);
  std::size_t count = 0;
  pending->frame.light = output.write(renderer, skies, [&](FileJob file) {
    ++pending->open_parts;
    workers_.add([this, pending, index = count++, file = std::move(file)] {
      pending->frame.put(index, file.path, file.encode());
      pending->close_part();
      listener_.on_steps(1);
    });
  });
  pending->close_part();
}

std::string manifest_head(const Job& job, const Output& output, Studio& studio) {
  const Timeline& timeline = job.timeline;
  nlohmann::ordered_json settings = output.settings();
  settings["time_s"] = timeline.start_s;
  if (timeline.frame_count) settings["frames"] = *timeline.frame_count;
  if (timeline.frame_count || timeline.shutter > 0) settings["fps"] = timeline.fps;
  if (timeline.shutter > 0) {
    settings["shutter"] = timeline.shutter;
    settings["shutter_samples"] = timeline.shutter_samples;
  }
  if (is_video(job.request.output)) {
    settings["format"] = lower_case(job.request.output.extension().string().substr(1));
    settings["video_quality"] = job.video_quality;
  }
  return json_line(
      {{"version", SKYBAKE_VERSION}, {"device", studio.device_name()}, {"settings", settings}});
}

nlohmann::ordered_json frame_members(const Job& job, int frame,
                                     const nlohmann::ordered_json& light) {
  nlohmann::ordered_json members{{"frame", frame}, {"time_s", job.timeline.time_of(frame)}};
  members.update(light);
  return members;
}

}  // namespace skybake
