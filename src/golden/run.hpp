#pragma once

#include <string>
#include <vector>

#include "golden/tolerance.hpp"
#include "golden/verdict.hpp"
#include "support/files.hpp"

namespace skybake {

/// The comparison of one pair of pictures. A path is empty where there is no such file.
struct Result {
  std::string name;
  fs::path expected;
  fs::path actual;
  fs::path heat_map;
  Tolerance tolerance;
  Verdict verdict;
  std::string note;         ///< What else may explain a failure.
  bool is_updated = false;  ///< Its golden was rewritten, for the reasons in `verdict`.

  bool fails() const { return !is_updated && !verdict.passes(); }
  const char* status() const { return is_updated ? "updated" : fails() ? "failed" : "passed"; }
};

/// All that one `compare` or `check` found.
struct Run {
  std::string title;
  std::string renderer;  ///< Empty for `compare`.
  std::vector<Result> results;
  std::vector<fs::path> unused_goldens;

  std::size_t count(std::string_view status) const {
    return std::ranges::count(results, status, &Result::status);
  }
};

}  // namespace skybake
