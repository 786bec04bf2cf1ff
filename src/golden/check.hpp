#pragma once

#include <functional>

#include "golden/run.hpp"

namespace skybake {

struct CheckOptions {
  bool update = false;
  std::vector<std::string> filters;  ///< Parts of names, or shell patterns. None picks every case.
  fs::path out;                      ///< The folder for the pictures of failures.
  std::string device;
  std::function<void(Tolerance&)> adjust_tolerance;  ///< Has the last word for each case.
  std::vector<fs::path> reports;  ///< Files that the caller will write, which must be no input.
  std::function<void(const Result&)> on_result;
};

/// Draws a suite's cases and compares each with its golden. With `update`, the goldens that fail
/// are replaced, all together at the end, but never by a picture that has a seam.
Run check_suite(const fs::path& suite_file, const CheckOptions& options);

}  // namespace skybake
