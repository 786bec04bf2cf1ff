#pragma once

#include <cstdio>
#include <nlohmann/json_fwd.hpp>
#include <string>
#include <string_view>
#include <vector>

#include "support/files.hpp"

namespace skybake {

/// Files that skybake wrote together: a still, one frame, or a sequence's preview page.
struct Record {
  struct File {
    std::string name;  ///< Relative to the manifest.
    std::string checksum;
    bool operator==(const File&) const = default;
  };
  static constexpr int preview_frame = -1;

  int frame = 0;
  std::string recipe;  ///< A digest of all that decides a sequence's pixels; empty for a still.
  std::vector<File> files;
  std::string json;  ///< All of the above, with the time and the light, on one line.

  /// `members` holds what is known beside the files, `frame` and `recipe` included.
  static Record of(std::vector<File> files, const nlohmann::ordered_json& members);
  /// For a record that has lost files: it only says that the rest are ours.
  Record remnant() const;
};

/// What a manifest says.
struct Manifest {
  std::string head;  ///< A JSON object: `version`, `device` and `settings`.
  bool is_sequence = false;
  std::vector<Record> current;  ///< In the order of frames; one for a still.
  std::vector<Record> earlier;  ///< Files of other runs that are still there, and ours to replace.
  std::string video;            ///< The one file of frames that have none of their own.

  /// Streams it out, since a long sequence's is large. The caller checks `to` for failure.
  void print(std::FILE* to) const;
  void stage(StagedFiles& staged, const fs::path& path) const;
};

/// The text of a manifest with one record and nothing earlier.
std::string still_manifest(const std::string& head, const Record& record);

/// Adds those of a manifest or of one line of JSON. Text that is neither adds none.
void read_records(std::FILE* manifest, std::vector<Record>& records);
void read_records(std::string_view line, std::vector<Record>& records);

/// How a manifest in `folder` names `file`.
std::string name_in(const fs::path& folder, const fs::path& file);

}  // namespace skybake
