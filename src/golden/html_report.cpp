#include "golden/heat_map.hpp"
#include "golden/markup.hpp"
#include "golden/pictures.hpp"
#include "golden/reports.hpp"
#include "image/codec.hpp"
#include "support/base64.hpp"
#include "support/embedded.hpp"
#include "support/errors.hpp"
#include "support/interrupt.hpp"

namespace skybake {
namespace {

// What a browser opens readily.
constexpr std::size_t picture_budget_bytes = std::size_t{100} << 20;

std::optional<Image> read_if_sound(const fs::path& path) {
  try {
    return read_picture(path);
  } catch (const InputError&) {
    return std::nullopt;  // The verdict says why.
  }
}

std::string figure(const char* kind, const char* caption, const Image& image) {
  return fmt::format(
      "<figure class=\"{0}\"><figcaption>{1}</figcaption><div><img alt=\"{1}\" width=\"{2}\" "
      "height=\"{3}\" src=\"data:image/png;base64,{4}\"></div></figure>\n",
      kind, caption, image.width(), image.height(),
      base64(encode_image(image, ImageFormat::png, 8)));
}

std::string figures(const Result& result) {
  const std::optional<Image> expected = read_if_sound(result.expected);
  const std::optional<Image> actual = read_if_sound(result.actual);
  if (!expected && !actual) return "";
  const bool expects_floats = expected && expected->type() == SampleType::f32;
  const double gain = viewing_gain(expects_floats || !actual ? *expected : *actual);
  std::string html = "<div class=\"stage\">\n";
  if (expected) html += figure("expected", "Expected", viewable(*expected, gain));
  if (actual) html += figure("actual", "Actual", viewable(*actual, gain));
  if (const auto map =
          expected && actual ? heat_map(*expected, *actual, result.tolerance) : std::nullopt) {
    html += figure("heat", "Heat map", *map);
  }
  return html + "</div>\n";
}

std::string failure_section(const Result& result, bool has_room) {
  std::string html =
      fmt::format("<section class=\"failed\">\n<h2>{}</h2>\n<ul>\n", markup_text(result.name));
  for (const Finding& finding : result.verdict.findings) {
    if (!finding.fails()) continue;
    html += fmt::format(
        "<li{}><b>{}</b> {}</li>\n",
        finding.at ? fmt::format(R"( data-x="{}" data-y="{}")", finding.at->x, finding.at->y) : "",
        finding.rule, markup_text(finding.message));
  }
  html += "</ul>\n";
  if (!result.note.empty()) html += fmt::format("<p>{}</p>\n", markup_text(result.note));
  html += has_room ? figures(result)
                   : "<p>Its pictures are left out, to keep this page under about 100 MB.</p>\n";
  return html + "</section>\n";
}

}  // namespace

std::string html_report(const Run& run) {
  std::string body =
      fmt::format("<header>\n<h1 class=\"{}\">{}</h1>\n<p>{}</p>\n<p>{}</p>\n</header>\n",
                  run.count("failed") > 0 ? "failed" : "passed", totals_text(run),
                  markup_text(run.title), markup_text(run.renderer));
  std::string rows;
  for (const Result& result : run.results) {
    throw_if_interrupted();
    if (result.fails()) {
      body += failure_section(result, body.size() < picture_budget_bytes);
      continue;
    }
    rows += fmt::format("<tr><td class=\"{0}\">{0}</td><th>{1}</th><td>{2}</td></tr>\n",
                        result.status(), markup_text(result.name),
                        result.is_updated ? "" : margin_text(result.verdict));
  }
  for (const fs::path& golden : run.unused_goldens) {
    body += fmt::format("<p class=\"unused\">{}</p>\n", markup_text(unused_text(golden)));
  }
  body += "<table>\n" + rows + "</table>";
  return filled_page("pages/report.html", "<!-- results -->", body);
}

}  // namespace skybake
