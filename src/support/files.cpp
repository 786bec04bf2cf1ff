#include "support/files.hpp"

#include <unistd.h>

#include <algorithm>
#include <atomic>
#include <cerrno>
#include <cstdio>
#include <cstring>
#include <memory>

#include "support/errors.hpp"

namespace skybake {
namespace {

struct CloseFile {
  void operator()(std::FILE* file) const { std::fclose(file); }
};
using File = std::unique_ptr<std::FILE, CloseFile>;

[[noreturn]] void fail_to_write(const fs::path& path, const std::string& cause) {
  throw SystemError("{}: cannot write: {}. Check the folder's permissions and free space.",
                    path.string(), cause);
}

}  // namespace

Bytes read_file(const fs::path& path, std::size_t limit_bytes) {
  const auto fail = [&] {
    return InputError("{}: cannot read: {}. Check the path.", path.string(), std::strerror(errno));
  };
  const auto too_large = [&] {
    return InputError("{}: larger than the limit of {} MB.", path.string(), limit_bytes >> 20);
  };
  const File file(std::fopen(path.c_str(), "rbe"));
  if (!file) throw fail();
  std::error_code is_a_pipe;
  const std::size_t known_size = fs::file_size(path, is_a_pipe);
  if (!is_a_pipe && known_size > limit_bytes) throw too_large();

  Bytes content;
  const std::size_t block = is_a_pipe || known_size == 0 ? 65536 : known_size + 1;
  while (std::feof(file.get()) == 0) {
    const std::size_t start = content.size();
    content.resize(start + block);
    content.resize(start + std::fread(content.data() + start, 1, block, file.get()));
    if (std::ferror(file.get()) != 0) throw fail();
    if (content.size() > limit_bytes) throw too_large();
  }
  return content;
}

StagedFiles::~StagedFiles() {
  std::error_code already_gone;
  for (const Entry& entry : entries_) fs::remove(entry.temporary, already_gone);
}

fs::path StagedFiles::reserve(const fs::path& path) {
  std::error_code error;
  if (path.has_parent_path()) fs::create_directories(path.parent_path(), error);
  if (error) fail_to_write(path, error.message());
  if (fs::is_directory(path, error)) fail_to_write(path, "a folder has that name");

  static std::atomic<unsigned> serial = 0;
  fs::path temporary = path.parent_path() / fmt::format(".skybake-{}-{}.tmp", getpid(), serial++);
  const std::scoped_lock lock(mutex_);
  entries_.push_back({temporary, path});
  return temporary;
}

void StagedFiles::add(const fs::path& path, std::string_view content) {
  File file(std::fopen(reserve(path).c_str(), "wbe"));
  if (!file || std::fwrite(content.data(), 1, content.size(), file.get()) != content.size() ||
      std::fclose(file.release()) != 0) {
    fail_to_write(path, std::strerror(errno));
  }
}

void StagedFiles::commit() {
  const std::scoped_lock lock(mutex_);
  for (const Entry& entry : entries_) {
    std::error_code error;
    fs::rename(entry.temporary, entry.destination, error);
    if (error) fail_to_write(entry.destination, error.message());
  }
  entries_.clear();
}

void write_file(const fs::path& path, std::string_view content) {
  StagedFiles files;
  files.add(path, content);
  files.commit();
}

}  // namespace skybake
