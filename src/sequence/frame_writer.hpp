#pragma once

#include <functional>
#include <map>
#include <nlohmann/json_fwd.hpp>
#include <span>

#include "bake/output.hpp"
#include "sequence/job.hpp"
#include "sequence/workers.hpp"

namespace skybake {

/// The files of one frame, on disk under temporary names.
class WrittenFrame {
 public:
  StagedFiles staged;

  /// Threads may call this at the same time, for different values of `index`.
  void add(std::size_t index, const FileJob& file);
  void add(const fs::path& path, std::string_view content);
  void add_preview_page(const fs::path& page, std::vector<fs::path> scripts, double fps);

  /// For the manifest at `manifest_path`.
  Record record(const fs::path& manifest_path, const nlohmann::ordered_json& members) const;

 private:
  std::mutex mutex_;
  std::map<std::size_t, std::pair<fs::path, std::string>> checksums_;
};

/// Draws frames on the caller's thread, while other threads encode and write the files.
class FrameWriter {
 public:
  /// `light` is what Output::write() returned.
  using Commit = std::function<void(WrittenFrame&, const nlohmann::ordered_json& light)>;

  /// `typical` tells how much memory a file takes.
  FrameWriter(const Output& typical, Listener& listener);

  /// `commit` is called once all of the frame's files are written, on any thread.
  void draw(const Output& output, Renderer& renderer, std::span<const Sky> skies, Commit commit);
  void finish() { workers_.finish(); }

 private:
  Listener& listener_;
  Workers workers_;
};

}  // namespace skybake
