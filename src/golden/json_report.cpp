#include <nlohmann/json.hpp>

#include "golden/reports.hpp"
#include "sequence/manifest.hpp"

namespace skybake {
namespace {

using nlohmann::ordered_json;

ordered_json json_of(const Finding& finding) {
  ordered_json json;
  json["rule"] = finding.rule;
  json["passed"] = !finding.fails();
  json["value"] = finding.value;
  json["limit"] = finding.limit;
  if (finding.at && finding.value > 0) {
    json["x"] = finding.at->x;
    json["y"] = finding.at->y;
  }
  if (finding.fails()) json["message"] = finding.message;
  return json;
}

ordered_json json_of(const Result& result) {
  ordered_json json;
  json["name"] = result.name;
  json["status"] = result.status();
  json["expected"] = result.expected.string();
  if (!result.actual.empty()) json["actual"] = result.actual.string();
  if (!result.heat_map.empty()) json["diff"] = result.heat_map.string();
  if (!result.note.empty()) json["note"] = result.note;
  for (const Finding& finding : result.verdict.findings) json["rules"].push_back(json_of(finding));
  return json;
}

}  // namespace

std::string json_report(const Run& run) {
  ordered_json json;
  json["passed"] = run.count("failed") == 0;
  for (const char* status : {"failed", "updated", "passed"})
    json["counts"][status] = run.count(status);
  if (!run.renderer.empty()) {
    json["renderer"] = run.renderer;
    ordered_json& unused = json["unused_goldens"] = ordered_json::array();
    for (const fs::path& golden : run.unused_goldens) unused.push_back(golden.string());
  }
  for (const Result& result : run.results) json["results"].push_back(json_of(result));
  return json.dump(2, ' ', false, ordered_json::error_handler_t::replace) + "\n";
}

std::string json_string(std::string_view text) { return json_line(text); }

std::string markup_text(std::string_view text) {
  const std::string utf8 = ordered_json::parse(json_string(text));
  std::string safe;
  for (const char byte : utf8) {
    if (std::string_view("&<>\"'\n\t").find(byte) != std::string_view::npos) {
      safe += "&#" + std::to_string(byte) + ";";
    } else if (std::uint8_t(byte) < 0x20) {
      safe += "\ufffd";  // XML cannot hold control characters, even as references.
    } else {
      safe += byte;
    }
    if (safe.ends_with("\xef\xbf\xbe") || safe.ends_with("\xef\xbf\xbf"))
      safe.back() = '\xbd';  // Nor U+FFFE and U+FFFF.
  }
  return safe;
}

}  // namespace skybake
