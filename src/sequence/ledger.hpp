#pragma once

#include <functional>
#include <mutex>
#include <string>
#include <vector>

#include "sequence/manifest.hpp"

namespace skybake {

/// Knows which files skybake made, across crashes and between processes that share a folder.
///
/// Each frame is added to a journal beside the manifest before its files take their names, and a
/// run folds the journal into the manifest as it ends. Both happen under a lock on the journal,
/// which the kernel frees if its holder is killed.
class Ledger {
 public:
  explicit Ledger(fs::path manifest_path);

  const fs::path& manifest_path() const { return manifest_path_; }
  std::string name_of(const fs::path& file) const;

  /// All records, oldest first.
  std::vector<Record> read();
  /// Whether the file now holds what some record says that skybake wrote there.
  bool is_ours(const fs::path& file);

  /// Gives one frame's files their names. Threads may call this at the same time.
  void commit_frame(const Record& record, StagedFiles& staged);
  /// Writes a sequence's manifest, in which frames of `recipe` below `frame_count` are current.
  Manifest settle_sequence(const std::string& head, const std::string& recipe, int frame_count);
  /// Gives a still's files their names, together with `manifest`.
  Manifest commit_with(Manifest manifest, StagedFiles& staged);

 private:
  class Journal;
  std::vector<Record> read(const Journal& journal) const;
  void sort_into(Manifest& manifest, std::vector<Record> records,
                 const std::function<bool(const Record&)>& is_current) const;

  fs::path manifest_path_;
  std::mutex mutex_;
};

}  // namespace skybake
