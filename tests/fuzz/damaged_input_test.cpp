#include <array>

#include "fields/json.hpp"
#include "support/errors.hpp"
#include "support/random.hpp"
#include "tests/fuzz/readers.hpp"
#include "tests/preset/random_preset.hpp"
#include "tests/support/catch.hpp"

namespace skybake::test {
namespace {

std::string damaged(std::string text, Random& random) {
  static constexpr std::array pieces{"null",
                                     "[]",
                                     "{}",
                                     "\"\"",
                                     "-1",
                                     "0",
                                     "1e308",
                                     "1e-320",
                                     "4294967296",
                                     "true",
                                     ",",
                                     ".",
                                     ";",
                                     "\n",
                                     "\"",
                                     "\xff\xff\xff\xff",
                                     "\xff\xff\xff\x7f",
                                     R"({"keys": [[0, 1]]})"};
  const auto below = [&](std::size_t limit) { return random.next_bits() % limit; };
  for (std::size_t edits = 1 + below(2); edits > 0 && !text.empty(); --edits) {
    const std::size_t at = below(text.size());
    const std::string piece = pieces[below(pieces.size())];
    // Replacing a whole value keeps the syntax sound, and so reaches the code behind the parser.
    const std::size_t value = std::min(text.find_first_of(":,[=", at), text.size() - 1) + 1;
    switch (below(6)) {
      case 0:
        text[at] = char(random.next_bits());
        break;
      case 1:
        text.erase(at, 1 + below(8));
        break;
      case 2:
        text.insert(at, text.substr(below(text.size()), below(40)));
        break;
      case 3:
        text.replace(at, piece.size(), piece);
        break;
      default:
        text.replace(value, text.find_first_of(",]}\n", value) - value, piece);
    }
  }
  return text;
}

/// Empty if the reader took the input or refused it properly.
std::string fault_in(const Reader& reader, const std::string& input) {
  try {
    reader.read(input);
  } catch (const InputError&) {
    return "";
  } catch (const std::exception& error) {
    return fmt::format("{}: {} on {}", reader.name, error.what(), quote(input, 2000));
  }
  return "";
}

TEST_CASE("input that is cut short or damaged is read or refused, and never crashes") {
  const Workspace folder;
  Random random(1);
  for (const Reader& reader : readers(folder)) {
    for (const std::string& sample : reader.samples) {
      INFO(reader.name << " " << quote(sample));
      REQUIRE_NOTHROW(reader.read(sample));
      for (std::size_t size = 0; size < sample.size(); ++size) {
        REQUIRE_THAT(fault_in(reader, sample.substr(0, size)), Catch::Matchers::Equals(""));
      }
      for (int trial = 0; trial < 300 * test_effort(); ++trial) {
        REQUIRE_THAT(fault_in(reader, damaged(sample, random)), Catch::Matchers::Equals(""));
      }
    }
  }
}

}  // namespace
}  // namespace skybake::test
