#pragma once

#include <filesystem>

namespace skybake::test {

std::filesystem::path program_path();
std::filesystem::path source_dir();

}  // namespace skybake::test
