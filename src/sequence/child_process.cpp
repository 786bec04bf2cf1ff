#include "sequence/child_process.hpp"

#include <fcntl.h>
#include <fmt/format.h>
#include <spawn.h>
#include <sys/mman.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <chrono>
#include <csignal>
#include <cstring>
#include <system_error>
#include <thread>

#include "support/interrupt.hpp"

namespace skybake {

ChildProcess::ChildProcess(std::vector<std::string> arguments)
    : log_(fdopen(memfd_create("log", MFD_CLOEXEC), "r")) {
  std::array<int, 2> ends{};
  if (!log_ || pipe2(ends.data(), O_CLOEXEC) != 0) {
    throw std::system_error(errno, std::generic_category());
  }
  const File their_end(fdopen(ends[0], "r"));
  input_.reset(fdopen(ends[1], "w"));
  fcntl(ends[1], F_SETPIPE_SZ, 1 << 20);  // Fewer switches between the two; fine if refused.

  std::vector<char*> pointers;
  pointers.reserve(arguments.size() + 1);
  for (std::string& argument : arguments) pointers.push_back(argument.data());
  pointers.push_back(nullptr);
  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  posix_spawn_file_actions_adddup2(&actions, ends[0], STDIN_FILENO);
  posix_spawn_file_actions_adddup2(&actions, fileno(log_.get()), STDOUT_FILENO);
  posix_spawn_file_actions_adddup2(&actions, fileno(log_.get()), STDERR_FILENO);
  const int error = posix_spawnp(&id_, pointers[0], &actions, nullptr, pointers.data(), environ);
  posix_spawn_file_actions_destroy(&actions);
  if (error != 0) throw std::system_error(error, std::generic_category());
}

ChildProcess::~ChildProcess() {
  if (id_ == 0) return;
  kill(id_, SIGKILL);
  waitpid(id_, nullptr, 0);
}

bool ChildProcess::feed(std::span<const std::byte> bytes) {
  return std::fwrite(bytes.data(), 1, bytes.size(), input_.get()) == bytes.size() &&
         std::fflush(input_.get()) == 0;
}

std::optional<std::string> ChildProcess::finish() {
  using namespace std::chrono_literals;
  input_.reset();
  int status = 0;
  while (waitpid(id_, &status, WNOHANG) == 0) {
    throw_if_interrupted();
    std::this_thread::sleep_for(2ms);
  }
  id_ = 0;
  throw_if_interrupted();  // Ctrl-C reaches the child too.

  std::string log(2000, '\0');
  std::rewind(log_.get());
  log.resize(std::fread(log.data(), 1, log.size(), log_.get()));
  log.erase(log.find_last_not_of('\n') + 1);
  // ffmpeg 5 exits with 0 when it fails to finish a file, as on a full disk.
  if (status == 0) return log.empty() ? std::nullopt : std::optional(log);
  const std::string ending = WIFSIGNALED(status) ? strsignal(WTERMSIG(status))
                                                 : fmt::format("exit code {}", WEXITSTATUS(status));
  return log.empty() ? ending : ending + '\n' + log;
}

}  // namespace skybake
