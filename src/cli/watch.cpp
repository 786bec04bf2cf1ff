#include "cli/watch.hpp"

#include <sys/stat.h>

#include <array>
#include <chrono>
#include <map>
#include <thread>

#include "support/errors.hpp"
#include "support/files.hpp"
#include "support/interrupt.hpp"

namespace skybake::cli {
namespace {

using namespace std::chrono_literals;
constexpr auto poll_interval = 15ms;
/// A preset that fails to load does not tell which files would mend it, so it is tried again.
constexpr int polls_between_retries = 15;

/// Changes however a file is saved: in place, or by renaming another over it. Unlike inotify, it
/// also works on network and container mounts.
using Stamp = std::array<long, 6>;
using Stamps = std::map<fs::path, Stamp>;

Stamp stamp_of(const fs::path& path) {
  struct stat status = {};
  if (stat(path.c_str(), &status) != 0) return {};
  return {long(status.st_ino),    status.st_size,        status.st_mtim.tv_sec,
          status.st_mtim.tv_nsec, status.st_ctim.tv_sec, status.st_ctim.tv_nsec};
}

Stamps after_a_pause(Stamps stamps) {
  std::this_thread::sleep_for(poll_interval);
  throw_if_interrupted();
  for (auto& [path, stamp] : stamps) stamp = stamp_of(path);
  return stamps;
}

/// Waits until a file has changed and then stayed as it is, or until it is time to retry.
Stamps next_stamps(const Stamps& seen, bool retries) {
  Stamps now = seen;
  for (int poll = 0; now == seen && !(retries && poll == polls_between_retries); poll += retries) {
    now = after_a_pause(now);
  }
  for (Stamps before = seen; now != before;) now = after_a_pause(before = now);
  return now;
}

}  // namespace

void watch(const Watched& watched) {
  Stamps seen;
  if (!fs::is_directory(watched.preset)) seen[watched.preset] = stamp_of(watched.preset);
  std::string shown_error;
  for (bool is_first = true;; is_first = false) {
    bool is_loaded = false;
    try {
      const Preset preset = watched.load();
      is_loaded = true;
      for (const fs::path& input : preset.input_files()) seen.try_emplace(input, stamp_of(input));
      watched.run(preset);
      shown_error.clear();
    } catch (const InputError& error) {
      if (shown_error != error.what()) std::fprintf(stderr, "skybake: %s\n", error.what());
      shown_error = error.what();
    }
    if (is_first) std::fputs("Watching for changes. Press Ctrl-C to stop.\n", stderr);

    const Stamps now = next_stamps(seen, !is_loaded);
    for (const auto& [path, stamp] : now) {
      if (stamp == seen[path]) continue;
      shown_error.clear();
      if (path.extension() != ".json") watched.on_picture_changed();
    }
    seen = now;
  }
}

}  // namespace skybake::cli
