#pragma once

#include <exception>

namespace skybake {

/// Unwinds the program after Ctrl-C, so that staged files are removed.
class Interrupted : public std::exception {
 public:
  explicit Interrupted(int signal_number) : signal(signal_number) {}
  const char* what() const noexcept override { return "interrupted"; }
  int signal;
};

/// From here on SIGINT and SIGTERM only set a flag. The same signal again ends the process.
void catch_interrupts();

/// Long work calls this at least a few times a second.
void throw_if_interrupted();

}  // namespace skybake
