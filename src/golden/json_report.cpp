#include <nlohmann/json.hpp>

#include "golden/reports.hpp"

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

}  // namespace skybake
