#include <fmt/format.h>

#include "golden/markup.hpp"
#include "golden/reports.hpp"

namespace skybake {
namespace {

std::string test_case(const Result& result, const std::string& suite) {
  const std::string start = fmt::format(R"(    <testcase name="{}" classname="{}" time="0")",
                                        markup_text(result.name), suite);
  if (!result.fails()) return start + "/>\n";
  // Jenkins and GitLab show files that are named in this way.
  std::string attachments;
  for (const fs::path& file : {result.heat_map, result.actual}) {
    if (!file.empty())
      attachments += fmt::format("[[ATTACHMENT|{}]]\n", markup_text(file.string()));
  }
  return fmt::format(
      "{}>\n      <failure type=\"difference\" message=\"{}\">{}</failure>\n"
      "      <system-out>{}</system-out>\n    </testcase>\n",
      start, markup_text(result.verdict.failures().front()), markup_text(result_text(result)),
      attachments);
}

}  // namespace

std::string junit_report(const Run& run) {
  const std::string suite = markup_text(run.title);
  const std::string counts = fmt::format(R"(tests="{}" failures="{}" errors="0")",
                                         run.results.size(), run.count("failed"));
  std::string xml = fmt::format(
      "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<testsuites name=\"skybake\" {0}>\n"
      "  <testsuite name=\"{1}\" {0} skipped=\"0\">\n",
      counts, suite);
  if (!run.renderer.empty()) {
    xml += fmt::format("    <properties><property name=\"renderer\" value=\"{}\"/></properties>\n",
                       markup_text(run.renderer));
  }
  for (const Result& result : run.results) xml += test_case(result, suite);
  std::string warnings;
  for (const fs::path& golden : run.unused_goldens)
    warnings += markup_text(unused_text(golden)) + "\n";
  if (!warnings.empty()) xml += fmt::format("    <system-err>{}</system-err>\n", warnings);
  return xml + "  </testsuite>\n</testsuites>\n";
}

}  // namespace skybake
