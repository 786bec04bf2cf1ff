#pragma once

#include <functional>
#include <string>
#include <vector>

#include "tests/support/workspace.hpp"

namespace skybake::test {

/// Something that skybake parses with code of its own.
struct Reader {
  std::string name;
  std::vector<std::string> samples;  ///< Sound inputs.
  /// Throws InputError on what it refuses. Any other exception is a fault.
  std::function<void(const std::string&)> read;
};

std::vector<Reader> readers(const Workspace& folder);

}  // namespace skybake::test
