#pragma once

#include <cstdio>
#include <filesystem>
#include <memory>
#include <string>
#include <string_view>

namespace skybake {

struct CloseFile {
  void operator()(std::FILE* file) const { std::fclose(file); }
};
using File = std::unique_ptr<std::FILE, CloseFile>;

/// A failure shows in ferror(), which whoever opened the file checks.
inline void put(std::FILE* to, std::string_view bytes) {
  std::fwrite(bytes.data(), 1, bytes.size(), to);
}

/// Opens `path` to append to, making it and its folders if need be, and waits for its lock, which
/// lasts until it is closed. The holder may remove the file. Errors name `on_behalf_of`.
File open_locked(const std::filesystem::path& path, const std::filesystem::path& on_behalf_of);

/// Removes a file unless some process holds its lock.
void remove_unless_locked(const std::filesystem::path& path);

/// Throws SystemError now if writing `path` would fail for want of permission.
void check_writable(const std::filesystem::path& path);

/// With the cause that errno holds.
[[noreturn]] void fail_to_read(const std::filesystem::path& path);
[[noreturn]] void fail_to_write(const std::filesystem::path& path, const std::string& cause);

}  // namespace skybake
