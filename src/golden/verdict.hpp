#pragma once

#include <algorithm>
#include <optional>
#include <string>
#include <vector>

#include "support/math.hpp"

namespace skybake {

/// What one rule found. The default value and limit suit a rule that is simply broken.
struct Finding {
  std::string rule;
  std::string message;  ///< By how much, and where.
  double value = 1;
  double limit = 0;
  std::optional<ivec2> at;  ///< The worst pixel.

  bool fails() const { return value > limit; }
};

/// Every rule that was applied, whether it held or not.
struct Verdict {
  std::vector<Finding> findings;

  bool passes() const { return std::ranges::none_of(findings, &Finding::fails); }

  /// The rule that came nearest to its limit, or null if none has a limit above zero.
  const Finding* tightest() const {
    const Finding* found = nullptr;
    for (const Finding& finding : findings) {
      if (finding.limit == 0) continue;
      if (found == nullptr || finding.value * found->limit > found->value * finding.limit) {
        found = &finding;
      }
    }
    return found;
  }

  /// A line for each rule that failed.
  std::vector<std::string> failures() const {
    std::vector<std::string> lines;
    for (const Finding& finding : findings) {
      if (finding.fails()) lines.push_back(finding.rule + ": " + finding.message);
    }
    return lines;
  }
};

}  // namespace skybake
