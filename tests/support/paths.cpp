#include "tests/support/paths.hpp"

namespace skybake::test {

std::filesystem::path program_path() { return SKYBAKE_PROGRAM; }
std::filesystem::path source_dir() { return SKYBAKE_SOURCE_DIR; }

}  // namespace skybake::test
