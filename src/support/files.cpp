#include "support/files.hpp"

#include <unistd.h>

#include <algorithm>
#include <atomic>
#include <cerrno>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <mutex>
#include <random>
#include <set>

#include "support/errors.hpp"

namespace skybake {
namespace {

constexpr std::string_view temporary_prefix = ".skybake-";
constexpr std::string_view temporary_suffix = ".tmp";

/// Process numbers repeat between the machines and containers that share a folder.
std::string temporary_name() {
  static const std::uint64_t process = std::uint64_t(std::random_device()()) << 32 | getpid();
  static std::atomic<unsigned> serial = 0;
  return fmt::format("{}{:x}-{}{}", temporary_prefix, process, serial++, temporary_suffix);
}

/// Renaming onto a link would replace the link and leave its file stale. A link to a device is not
/// followed, or the device would be replaced.
fs::path through_links(fs::path path) {
  std::error_code error;
  const fs::file_type type = fs::status(path, error).type();
  if (type != fs::file_type::regular && type != fs::file_type::not_found) return path;
  while (fs::is_symlink(path, error)) path = path.parent_path() / fs::read_symlink(path);
  return path;
}

/// Every temporary file of this process.
struct Staging {
  std::mutex mutex;
  std::set<fs::path> temporaries;
};

Staging& staging() {
  static auto* const all = new Staging;  // Never freed: abandon_staging() may run during exit.
  return *all;
}

}  // namespace

Bytes read_file(const fs::path& path, std::size_t limit_bytes) {
  const auto too_large = [&] {
    return InputError("{}: larger than the limit of {} MB.", path.string(), limit_bytes >> 20);
  };
  const File file(std::fopen(path.c_str(), "rbe"));
  if (!file) fail_to_read(path);
  std::error_code is_a_pipe;
  const std::size_t known_size = fs::file_size(path, is_a_pipe);
  if (!is_a_pipe && known_size > limit_bytes) throw too_large();

  Bytes content;
  const std::size_t block = is_a_pipe || known_size == 0 ? 65536 : known_size + 1;
  while (std::feof(file.get()) == 0) {
    const std::size_t start = content.size();
    content.resize(start + block);
    content.resize(start + std::fread(content.data() + start, 1, block, file.get()));
    if (std::ferror(file.get()) != 0) fail_to_read(path);
    if (content.size() > limit_bytes) throw too_large();
  }
  return content;
}

Bytes printed(const Printer& print) {
  struct Memory {
    char* bytes = nullptr;
    std::size_t size = 0;
    ~Memory() { std::free(bytes); }
  } memory;
  const File file(open_memstream(&memory.bytes, &memory.size));
  if (file) print(file.get());
  if (!file || std::fflush(file.get()) != 0 || std::ferror(file.get()) != 0) throw std::bad_alloc();
  return {memory.bytes, memory.size};
}

StagedFiles::~StagedFiles() {
  const std::scoped_lock lock(staging().mutex);
  for (const Entry& entry : entries_) {
    unlink(entry.temporary.c_str());
    staging().temporaries.erase(entry.temporary);
  }
}

fs::path StagedFiles::reserve(const fs::path& path) {
  std::error_code missing;
  if (fs::is_directory(path, missing)) fail_to_write(path, "a folder has that name");
  const fs::path destination = through_links(path);
  fs::path temporary = destination.parent_path() / temporary_name();
  const std::scoped_lock lock(staging().mutex);
  entries_.push_back({temporary, destination, open_locked(temporary, path)});
  staging().temporaries.insert(temporary);
  return temporary;
}

void StagedFiles::add(const fs::path& path, std::string_view content) {
  add(path, [content](std::FILE* to) { put(to, content); });
}

fs::path StagedFiles::add(const fs::path& path, const Printer& print) {
  fs::path temporary = reserve(path);
  // Not truncating spares ext4 from flushing the file when it is closed.
  File file(std::fopen(temporary.c_str(), "r+be"));
  if (file) print(file.get());
  if (!file || std::ferror(file.get()) != 0 || std::fclose(file.release()) != 0) {
    fail_to_write(path, std::strerror(errno));
  }
  return temporary;
}

void StagedFiles::remove_destinations() {
  const std::scoped_lock lock(staging().mutex);
  for (const Entry& entry : entries_) unlink(entry.destination.c_str());
}

void StagedFiles::commit() {
  const std::scoped_lock lock(staging().mutex);
  for (const Entry& entry : entries_) {
    std::error_code error;
    fs::rename(entry.temporary, entry.destination, error);
    if (error) fail_to_write(entry.destination, error.message());
    staging().temporaries.erase(entry.temporary);
  }
  entries_.clear();
}

void remove_abandoned_files(const fs::path& folder) {
  std::error_code missing;
  for (const fs::directory_entry& entry : fs::directory_iterator(folder, missing)) {
    const std::string name = entry.path().filename();
    if (name.starts_with(temporary_prefix) && name.ends_with(temporary_suffix)) {
      remove_unless_locked(entry.path());
    }
  }
}

void abandon_staging() {
  staging().mutex.lock();
  for (const fs::path& temporary : staging().temporaries) unlink(temporary.c_str());
}

void write_file(const fs::path& path, std::string_view content) {
  StagedFiles files;
  files.add(path, content);
  files.commit();
}

}  // namespace skybake
