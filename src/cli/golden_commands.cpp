#include <fmt/format.h>

#include <CLI/App.hpp>
#include <cstdio>
#include <memory>

#include "cli/commands.hpp"
#include "golden/check.hpp"
#include "golden/pairs.hpp"
#include "golden/reports.hpp"
#include "support/text.hpp"

// `compare` and `check`, which share most of their flags.
namespace skybake::cli {
namespace {

/// A slip of the hand must not put a report in place of a preset or a picture.
std::function<std::string(const std::string&)> ends_in(const char* extension) {
  return [extension](const std::string& path) {
    return path.empty() || lower_case(path).ends_with(extension)
               ? std::string()
               : fmt::format("{} needs the extension {}", path, extension);
  };
}

struct VerdictFlags {
  bool exact = false;
  std::vector<std::string> tolerances;
  std::string report;
  std::string junit;
  bool json = false;

  void declare(CLI::App& command) {
    command.add_flag("--exact", exact, "Fail on any difference in any sample");
    command
        .add_option("--tolerance", tolerances,
                    "Set limits, in 8-bit codes: mean, patch, noise, outlier, outlier_percent, "
                    "cluster_px, peak, seam. A bare number is the only limit, on every sample")
        ->type_name("RULE=VALUE,...")
        ->delimiter(',')
        ->allow_extra_args(false)
        ->excludes("--exact");
    command.add_option("--report", report, "Write a page of the failures")
        ->type_name("FILE.html")
        ->check(ends_in(".html"));
    command.add_option("--junit", junit, "Write JUnit XML for a CI system")
        ->type_name("FILE.xml")
        ->check(ends_in(".xml"));
    command.add_flag("--json", json, "Print every rule's value and limit as JSON");
  }

  void adjust(Tolerance& tolerance) const {
    if (exact) tolerance.max = 0;
    for (const std::string& text : tolerances) apply_tolerance_flag(text, tolerance);
  }

  std::FILE* text_stream() const { return json ? stderr : stdout; }

  void print(const Result& result) const { fmt::print(text_stream(), "{}", result_text(result)); }

  /// Returns the exit code.
  int finish(const Run& run) const {
    if (!report.empty()) write_file(report, html_report(run));
    if (!junit.empty()) write_file(junit, junit_report(run));
    if (json) fmt::print("{}", json_report(run));
    return run.count("failed") > 0 ? 1 : 0;
  }
};

}  // namespace

Action compare_command(CLI::App& command) {
  struct Flags : VerdictFlags {
    std::string expected, actual, diff;
  };
  const auto flags = std::make_shared<Flags>();
  command.description("Tell real changes from driver noise, in two pictures or two folders");
  command.add_option("EXPECTED", flags->expected, "A picture or a folder")->required();
  command.add_option("ACTUAL", flags->actual, "The same")->required();
  command.add_option("--diff", flags->diff, "Write a heat map; for folders, a folder of them")
      ->type_name("FILE");
  flags->declare(command);
  return [flags] {
    CompareOptions options{.diff = flags->diff, .reports = {flags->report, flags->junit}};
    flags->adjust(options.tolerance);
    const Run run = compare_paths(flags->expected, flags->actual, options);
    for (const Result& result : run.results) {
      if (result.fails() || run.results.size() == 1) flags->print(result);
    }
    if (run.results.size() > 1) fmt::print(flags->text_stream(), "{}\n", totals_text(run));
    return flags->finish(run);
  };
}

Action check_command(CLI::App& command) {
  struct Flags : VerdictFlags {
    std::string suite = "golden/suite.json";
    std::string out = "skybake-failures";
    CheckOptions options;
  };
  const auto flags = std::make_shared<Flags>();
  command.description("Draw a suite of cases and compare them with their goldens");
  command.add_option("SUITE", flags->suite, "A JSON file of cases")->capture_default_str();
  command.add_flag("--update", flags->options.update,
                   "Rewrite the goldens that fail or are missing");
  command
      .add_option("--filter", flags->options.filters,
                  "Only cases with this in their name, or that match it as a pattern")
      ->allow_extra_args(false);
  command.add_option("--out", flags->out, "The folder for failures' pictures and heat maps")
      ->type_name("DIR")
      ->capture_default_str();
  command.add_option("--device", flags->options.device,
                     "An index or name from `skybake devices`, gpu or software");
  flags->declare(command);
  return [flags] {
    CheckOptions options = flags->options;
    options.out = flags->out;
    options.reports = {flags->report, flags->junit};
    options.adjust_tolerance = [&](Tolerance& tolerance) { flags->adjust(tolerance); };
    options.on_result = [&](const Result& result) {
      flags->print(result);
      std::fflush(stdout);
    };
    const Run run = check_suite(flags->suite, options);
    for (const fs::path& golden : run.unused_goldens)
      fmt::print(stderr, "{}\n", unused_text(golden));
    fmt::print(flags->text_stream(), "{}, on {}\n", totals_text(run), run.renderer);
    return flags->finish(run);
  };
}

}  // namespace skybake::cli
