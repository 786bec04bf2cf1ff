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

/// From here on SIGINT and SIGTERM set a flag. If that has not ended the process within a second,
/// or the same signal comes again, the signal does.
void catch_interrupts();

/// Long work calls this at least a few times a second.
void throw_if_interrupted();

}  // namespace skybake
