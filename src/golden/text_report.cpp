#include <fmt/format.h>

#include "golden/reports.hpp"
#include "support/text.hpp"

namespace skybake {

std::string result_text(const Result& result) {
  std::string text =
      fmt::format("{:<8}{}", result.fails() ? "FAILED" : result.status(), result.name);
  const std::string margin = margin_text(result.verdict);
  if (result.verdict.passes() && !margin.empty()) text += fmt::format("  ({})", margin);
  if (!result.fails()) return text + "\n";
  std::vector<std::string> lines = result.verdict.failures();
  lines.insert(lines.begin(), text);
  if (!result.note.empty()) lines.push_back(result.note);
  if (!result.heat_map.empty()) lines.push_back("See " + result.heat_map.string());
  return join(lines, "\n        ") + "\n";
}

std::string totals_text(const Run& run) {
  std::vector<std::string> parts;
  for (const char* status : {"failed", "updated", "passed"}) {
    if (run.count(status) > 0) parts.push_back(fmt::format("{} {}", run.count(status), status));
  }
  return join(parts);
}

std::string margin_text(const Verdict& verdict) {
  const Finding* tightest = verdict.tightest();
  if (tightest == nullptr || tightest->value == 0) return "";
  return fmt::format("{} at {:.0f}% of its limit", tightest->rule,
                     100 * tightest->value / tightest->limit);
}

std::string unused_text(const fs::path& golden) {
  return fmt::format("{}: unused, since no case has this golden. Delete it, or add its case.",
                     golden.string());
}

}  // namespace skybake
