#include "sequence/frame_writer.hpp"

#include <atomic>
#include <nlohmann/json.hpp>

#include "bake/preview.hpp"
#include "support/digest.hpp"
#include "support/parallel.hpp"
#include "support/paths.hpp"

namespace skybake {

void WrittenFrame::add(std::size_t index, const FileJob& file) {
  std::string checksum = digest_of_file(staged.add(file.path, file.print));
  const std::scoped_lock lock(mutex_);
  checksums_[index] = {file.path, std::move(checksum)};
}

void WrittenFrame::add(const fs::path& path, std::string_view content) {
  add(checksums_.size(), {path, [content](std::FILE* to) { put(to, content); }});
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
                       Commit commit) {
  struct Pending {
    WrittenFrame frame;
    nlohmann::ordered_json light = nlohmann::ordered_json::object();
    Commit commit;
    std::atomic<int> open_parts = 1;  // The light, and then each file.

    void close_part() {
      if (--open_parts == 0) commit(frame, light);
    }
  };
  const auto pending = std::make_shared<Pending>();
  pending->commit = std::move(commit);
  std::size_t count = 0;
  pending->light = output.write(renderer, skies, [&](FileJob file) {
    ++pending->open_parts;
    workers_.add([this, pending, index = count++, file = std::move(file)] {
      pending->frame.add(index, file);
      pending->close_part();
      listener_.on_steps(1);
    });
  });
  pending->close_part();
}

}  // namespace skybake
