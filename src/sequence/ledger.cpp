#include "sequence/ledger.hpp"

#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <cstring>
#include <fstream>
#include <unordered_set>

#include "support/digest.hpp"
#include "support/errors.hpp"
#include "support/paths.hpp"

namespace skybake {

/// Holds the lock while it lives.
class Ledger::Journal {
 public:
  explicit Journal(const fs::path& manifest)
      : manifest_(manifest),
        path_(manifest.parent_path() /
              fmt::format(".skybake-{}.journal", digest(manifest.filename().string()))),
        file_(open_locked(path_, manifest)) {}
  Journal(const Journal&) = delete;
  Journal& operator=(const Journal&) = delete;
  ~Journal() {
    if (is_settled_ || lseek(fileno(file_.get()), 0, SEEK_END) == 0) unlink(path_.c_str());
  }

  /// Each record starts a line, so one that was cut short spoils no other.
  void add(const Record& record) {
    if (std::fputs(('\n' + record.json).c_str(), file_.get()) < 0 ||
        std::fflush(file_.get()) != 0) {
      fail_to_write(manifest_, std::strerror(errno));
    }
  }

  void read_into(std::vector<Record>& records) const {
    std::ifstream lines(path_);
    for (std::string line; std::getline(lines, line);) {
      if (!line.empty()) read_records(line, records);
    }
  }

  /// The manifest now holds all of it.
  void settle() { is_settled_ = true; }

 private:
  fs::path manifest_;
  fs::path path_;
  File file_;
  bool is_settled_ = false;
};

Ledger::Ledger(fs::path manifest_path) : manifest_path_(std::move(manifest_path)) {}

std::string Ledger::name_of(const fs::path& file) const {
  return name_in(manifest_path_.parent_path(), file);
}

std::vector<Record> Ledger::read(const Journal& journal) const {
  std::vector<Record> records;
  if (const File manifest{std::fopen(manifest_path_.c_str(), "rbe")}) {
    read_records(manifest.get(), records);
  }
  journal.read_into(records);
  return records;
}

std::vector<Record> Ledger::read() {
  if (!fs::exists(folder_of(manifest_path_))) return {};
  const std::scoped_lock lock(mutex_);
  return read(Journal(manifest_path_));
}

bool Ledger::is_ours(const fs::path& file) {
  const std::scoped_lock lock(mutex_);
  const Journal journal(manifest_path_);
  const Record::File found{name_of(file), digest_of_file(file)};
  return found.checksum.empty() || std::ranges::any_of(read(journal), [&](const Record& record) {
           return std::ranges::count(record.files, found) > 0;
         });
}

void Ledger::commit_frame(const Record& record, StagedFiles& staged) {
  const std::scoped_lock lock(mutex_);
  Journal journal(manifest_path_);
  // The old frame goes first. A crash then leaves neither a cube of two runs' faces, nor a file
  // that its latest record disowns.
  staged.remove_destinations();
  journal.add(record);
  staged.commit();
}

Manifest Ledger::settle_sequence(const std::string& head, const std::string& recipe,
                                 int frame_count) {
  const std::scoped_lock lock(mutex_);
  Journal journal(manifest_path_);
  Manifest manifest{head, true};
  sort_into(manifest, read(journal), [&](const Record& record) {
    return record.recipe == recipe && record.frame < frame_count;
  });
  StagedFiles staged;
  manifest.stage(staged, manifest_path_);
  staged.commit();
  journal.settle();
  return manifest;
}

Manifest Ledger::commit_with(Manifest manifest, StagedFiles& staged) {
  const std::scoped_lock lock(mutex_);
  Journal journal(manifest_path_);
  const Record& record = manifest.current.at(0);
  std::vector<Record> records = read(journal);
  records.push_back(record);
  Manifest sorted;
  sort_into(sorted, std::move(records),
            [&](const Record& each) { return each.json == record.json; });
  manifest.earlier = std::move(sorted.earlier);
  manifest.stage(staged, manifest_path_);
  journal.add(record);
  staged.commit();
  journal.settle();
  return manifest;
}

void Ledger::sort_into(Manifest& manifest, std::vector<Record> records,
                       const std::function<bool(const Record&)>& is_current) const {
  std::unordered_set<std::string> claimed;
  std::ranges::reverse(records);  // A file belongs to the latest record that names it.
  for (Record& record : records) {
    // Current files are not looked for: a network file system may not show another shard's yet.
    const bool may_be_current = is_current(record);
    const std::size_t lost = std::erase_if(record.files, [&](const Record::File& file) {
      std::error_code unreadable;
      return !claimed.insert(file.name).second ||
             !(may_be_current || fs::exists(manifest_path_.parent_path() / file.name, unreadable));
    });
    if (record.files.empty()) continue;
    if (lost > 0) record = record.remnant();
    (may_be_current && lost == 0 ? manifest.current : manifest.earlier)
        .push_back(std::move(record));
  }
  std::ranges::sort(manifest.current, {}, &Record::frame);
  std::ranges::sort(manifest.earlier, {}, [](const Record& each) { return each.files[0].name; });
}

}  // namespace skybake
