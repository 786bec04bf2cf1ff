#pragma once

#include <cstddef>
#include <filesystem>
#include <functional>
#include <string>
#include <string_view>
#include <vector>

#include "support/open_file.hpp"

namespace skybake {

namespace fs = std::filesystem;

/// The content of a file, text or not.
using Bytes = std::string;

/// Writes a file's content. It may seek, if it comes back to the end.
using Printer = std::function<void(std::FILE*)>;

/// What `print` writes, in memory.
Bytes printed(const Printer& print);

/// Throws InputError if the file cannot be read or holds more than `limit_bytes`.
Bytes read_file(const fs::path& path, std::size_t limit_bytes = std::size_t{4} << 30);

/// Files that appear together or not at all. Each is written beside its place and renamed by
/// commit(); whatever is not committed is removed. Threads may add files at the same time.
class StagedFiles {
 public:
  StagedFiles() = default;
  StagedFiles(const StagedFiles&) = delete;
  StagedFiles& operator=(const StagedFiles&) = delete;
  ~StagedFiles();

  /// Makes missing folders, and returns the temporary path that will become `path`.
  fs::path reserve(const fs::path& path);
  void add(const fs::path& path, std::string_view content);
  /// Returns the temporary path.
  fs::path add(const fs::path& path, const Printer& print);
  /// Removes the files that commit() would replace.
  void remove_destinations();
  void commit();

 private:
  struct Entry {
    fs::path temporary;
    fs::path destination;
    File lock;  ///< Tells other processes that the temporary file is not abandoned.
  };
  std::vector<Entry> entries_;
};

/// Removes the temporary files that killed processes left in a folder.
void remove_abandoned_files(const fs::path& folder);

/// For a process that is about to die: removes what it has staged, and blocks all further staging.
void abandon_staging();

/// Writes one file, whole or not at all.
void write_file(const fs::path& path, std::string_view content);

}  // namespace skybake
