#pragma once

#include <sys/types.h>

#include <cstddef>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "support/open_file.hpp"

namespace skybake {

/// Another program, started without a shell, that reads what we feed it. It is killed if it
/// outlives this object.
class ChildProcess {
 public:
  /// `arguments[0]` is looked up on the PATH. Throws std::system_error if it cannot start.
  explicit ChildProcess(std::vector<std::string> arguments);
  ChildProcess(const ChildProcess&) = delete;
  ChildProcess& operator=(const ChildProcess&) = delete;
  ~ChildProcess();

  /// False if it has stopped reading.
  bool feed(std::span<const std::byte> bytes);

  /// Ends its input and waits. If it failed or printed anything, returns what to tell the user.
  std::optional<std::string> finish();

 private:
  File input_;
  File log_;
  pid_t id_ = 0;
};

}  // namespace skybake
