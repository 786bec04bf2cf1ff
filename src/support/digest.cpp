#include "support/digest.hpp"

#include <fmt/format.h>
#include <xxhash.h>

#include <array>

#include "support/open_file.hpp"

namespace skybake {
namespace {

std::string hex_digits(XXH64_hash_t hash) { return fmt::format("{:016x}", hash); }

}  // namespace

std::string digest(std::string_view content) {
  return hex_digits(XXH3_64bits(content.data(), content.size()));
}

std::string digest_of_file(const std::filesystem::path& path) {
  if (std::error_code missing; !std::filesystem::is_regular_file(path, missing)) return "";
  const File file(std::fopen(path.c_str(), "rbe"));
  if (!file) fail_to_read(path);
  const std::unique_ptr<XXH3_state_t, decltype(&XXH3_freeState)> state(XXH3_createState(),
                                                                       XXH3_freeState);
  if (XXH3_64bits_reset(state.get()) != XXH_OK) throw std::bad_alloc();
  std::array<char, 65536> block;
  while (const std::size_t count = std::fread(block.data(), 1, block.size(), file.get())) {
    XXH3_64bits_update(state.get(), block.data(), count);
  }
  if (std::ferror(file.get()) != 0) fail_to_read(path);
  return hex_digits(XXH3_64bits_digest(state.get()));
}

}  // namespace skybake
