#include "support/digest.hpp"

#include <fmt/format.h>
#include <xxhash.h>

namespace skybake {

std::string digest(std::string_view content) {
  return fmt::format("{:016x}", XXH3_64bits(content.data(), content.size()));
}

}  // namespace skybake
