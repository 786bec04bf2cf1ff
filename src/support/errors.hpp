#pragma once

#include <fmt/format.h>

#include <stdexcept>
#include <utility>

// Modules throw; only `cli` prints and picks exit codes. A message names the file, the place, the
// cause and the remedy.
namespace skybake {

/// Bad input or usage: exit code 2.
class InputError : public std::runtime_error {
 public:
  template <class... Args>
  explicit InputError(fmt::format_string<Args...> format, Args&&... args)
      : std::runtime_error(fmt::format(format, std::forward<Args>(args)...)) {}
};

/// A failure of the device or the file system: exit code 3.
class SystemError : public std::runtime_error {
 public:
  template <class... Args>
  explicit SystemError(fmt::format_string<Args...> format, Args&&... args)
      : std::runtime_error(fmt::format(format, std::forward<Args>(args)...)) {}
};

}  // namespace skybake
