#pragma once

#include <string>

#include "golden/run.hpp"

namespace skybake {

/// For a terminal: the status and the name, then a line for each rule that failed.
std::string result_text(const Result& result);
/// Such as "2 failed, 30 passed".
std::string totals_text(const Run& run);
/// How near a pass came to failing; empty if it was nowhere near or has no limits.
std::string margin_text(const Verdict& verdict);
std::string unused_text(const fs::path& golden);

std::string json_report(const Run& run);
std::string junit_report(const Run& run);
/// One self-contained page. It reads the failures' pictures from their files.
std::string html_report(const Run& run);

}  // namespace skybake
