#include "support/open_file.hpp"

#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cerrno>
#include <cstring>

#include "support/errors.hpp"
#include "support/paths.hpp"

namespace skybake {

File open_locked(const fs::path& path, const fs::path& on_behalf_of) {
  std::error_code error;
  fs::create_directories(folder_of(path), error);
  if (error) fail_to_write(on_behalf_of, error.message());
  for (;;) {
    File file(std::fopen(path.c_str(), "abe"));
    if (!file) fail_to_write(on_behalf_of, std::strerror(errno));
    // Where the file system has no locks, one run at a time still works.
    if (flock(fileno(file.get()), LOCK_EX) != 0 && errno != ESTALE) return file;
    struct stat opened = {};
    struct stat named = {};
    if (fstat(fileno(file.get()), &opened) == 0 && opened.st_nlink > 0 &&
        stat(path.c_str(), &named) == 0 && opened.st_ino == named.st_ino) {
      return file;
    }
  }
}

void remove_unless_locked(const fs::path& path) {
  const File file(std::fopen(path.c_str(), "r+be"));
  if (file && flock(fileno(file.get()), LOCK_EX | LOCK_NB) == 0) unlink(path.c_str());
}

void check_writable(const fs::path& path) {
  std::error_code error;
  if (fs::is_directory(path, error)) fail_to_write(path, "a folder has that name");
  if (error == std::errc::filename_too_long) fail_to_write(path, error.message());
  const fs::path folder = nearest_existing_folder(path);
  if (!fs::is_directory(folder, error)) fail_to_write(path, folder.string() + " is not a folder");
  if (access(folder.c_str(), W_OK | X_OK) != 0) fail_to_write(path, std::strerror(errno));
}

void fail_to_read(const fs::path& path) {
  throw InputError("{}: cannot read: {}. Check the path.", path.string(), std::strerror(errno));
}

void fail_to_write(const fs::path& path, const std::string& cause) {
  throw SystemError("{}: cannot write: {}. Check the folder's permissions and free space.",
                    path.string(), cause);
}

}  // namespace skybake
