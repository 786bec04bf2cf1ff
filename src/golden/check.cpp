#include "golden/check.hpp"

#include <fnmatch.h>

#include <map>

#include "bake/output.hpp"
#include "fields/json.hpp"
#include "gl/gpu.hpp"
#include "golden/heat_map.hpp"
#include "golden/measure.hpp"
#include "golden/pictures.hpp"
#include "golden/seams.hpp"
#include "golden/suite.hpp"
#include "image/codec.hpp"
#include "support/errors.hpp"
#include "support/json_text.hpp"
#include "support/paths.hpp"
#include "support/text.hpp"

namespace skybake {
namespace {

/// What drew each golden, by the golden's file name.
using Renderers = std::map<std::string, std::string>;

Renderers read_renderers(const fs::path& file) {
  Renderers renderers;
  if (!fs::exists(file)) return renderers;
  Problems repeats_do_no_harm;
  const Json record = read_json(file, repeats_do_no_harm);
  for (const Json& entry : record.items) {
    std::error_code gone;
    if (fs::exists(file.parent_path() / entry.key, gone)) renderers[entry.key] = entry.text;
  }
  return renderers;
}

std::string text_of(const Renderers& renderers) {
  std::vector<std::string> lines;
  for (const auto& [file, renderer] : renderers) {
    lines.push_back(fmt::format("  {}: {}", json_string(file), json_string(renderer)));
  }
  return "{\n" + join(lines, ",\n") + "\n}\n";
}

std::vector<const Shot*> pick_shots(const Suite& suite, const std::vector<std::string>& filters) {
  const auto picks = [](const std::string& filter, const Shot& shot) {
    return shot.name.find(filter) != std::string::npos ||
           fnmatch(filter.c_str(), shot.case_name.c_str(), 0) == 0;
  };
  std::vector<const Shot*> picked;
  std::vector<std::string> names;
  for (const Shot& shot : suite.shots) {
    names.push_back(shot.name);
    if (filters.empty() ||
        std::ranges::any_of(filters, [&](auto& filter) { return picks(filter, shot); })) {
      picked.push_back(&shot);
    }
  }
  for (const std::string& filter : filters) {
    if (std::ranges::any_of(picked, [&](const Shot* shot) { return picks(filter, *shot); }))
      continue;
    throw InputError("--filter {}: no case of {} matches. {}", filter, suite.file.string(),
                     suggest(filter, names));
  }
  return picked;
}

std::vector<fs::path> unused_goldens(const Suite& suite) {
  std::vector<fs::path> unused;
  if (!fs::is_directory(suite.goldens)) return unused;
  for (const fs::path& name : pictures_in(suite.goldens)) {
    const auto uses = [&](const Shot& shot) { return shot.request.output.filename() == name; };
    if (std::ranges::none_of(suite.shots, uses)) unused.push_back(suite.goldens / name);
  }
  return unused;
}

class Checker {
 public:
  Checker(const Suite& suite, const CheckOptions& options)
      : suite_(suite),
        options_(options),
        record_file_(suite.goldens / "renderers.json"),
        renderers_(read_renderers(record_file_)),
        gpu_(options.device) {}

  std::string renderer_name() const {
    return fmt::format("{}, OpenGL {}", gpu_.device().name, gpu_.device().version);
  }

  Result check(const Shot& shot) {
    const fs::path& golden = shot.request.output;
    Result result{shot.name, golden, {}, {}, shot.tolerance};
    if (options_.adjust_tolerance) options_.adjust_tolerance(result.tolerance);

    const Sky sky = shot.preset.at(shot.time_s);
    const ImageFormat format = format_of(golden).value_or(ImageFormat::png);
    const Bytes file = encode_image(Output(shot.request, sky).pictures(renderer_, {&sky, 1}).at(0),
                                    format, traits_of(format).depths.front());
    const Image actual = decode_image(file, golden);  // Rounded as its golden was.
    const std::optional<Image> expected = read_golden(result);
    if (expected) result.verdict = measure(*expected, actual, result.tolerance);

    bool is_sound = true;
    if (shot.request.kind == OutputKind::bake) {
      const Finding& seam = result.verdict.findings.emplace_back(seam_finding(
          actual, raw_faces(), layout_named(shot.request.layout), result.tolerance.seam));
      is_sound = !seam.fails();
    }
    if (options_.update && is_sound && result.fails()) {
      updates_.add(golden, file);
      renderers_[golden.filename()] = renderer_name();
      result.is_updated = true;
    }
    keep_evidence(result, file, expected, actual);
    return result;
  }

  void commit_updates() {
    updates_.add(record_file_, text_of(renderers_));
    updates_.commit();
  }

 private:
  std::optional<Image> read_golden(Result& result) const {
    const std::string remedy = fmt::format("skybake check {} --update", suite_.file.string());
    if (!fs::exists(result.expected)) {
      result.verdict = {{{"golden", fmt::format("{} is missing. Make it with `{}`, look at it and "
                                                "commit it",
                                                result.expected.string(), remedy)}}};
      return std::nullopt;
    }
    try {
      return read_image(result.expected);
    } catch (const InputError& error) {
      result.verdict = {{{"golden", fmt::format("{} Or run `{}`", error.what(), remedy)}}};
      return std::nullopt;
    }
  }

  /// Leaves a failure's pictures in the output folder, and none from an earlier run.
  void keep_evidence(Result& result, const Bytes& file, const std::optional<Image>& expected,
                     const Image& actual) const {
    const std::string stem = options_.out / result.expected.stem();
    const fs::path actual_file = stem + ".actual" + result.expected.extension().string();
    const fs::path map_file = stem + ".diff.png";
    std::error_code none_is_there;
    for (const fs::path& stale : {actual_file, map_file}) fs::remove(stale, none_is_there);
    if (!result.fails()) return;

    write_file(result.actual = actual_file, file);
    if (const auto map = expected ? heat_map(*expected, actual, result.tolerance) : std::nullopt) {
      write_file(result.heat_map = map_file, encode_image(*map, ImageFormat::png, 8));
    }
    const auto maker = renderers_.find(result.expected.filename());
    if (expected && maker != renderers_.end() && maker->second != renderer_name()) {
      result.note = fmt::format("The golden was drawn by {}, and this run by {}.", maker->second,
                                renderer_name());
    }
  }

  const Suite& suite_;
  const CheckOptions& options_;
  fs::path record_file_;
  Renderers renderers_;
  gl::Gpu gpu_;
  Renderer renderer_{gpu_};
  StagedFiles updates_;
};

}  // namespace

Run check_suite(const fs::path& suite_file, const CheckOptions& options) {
  const Suite suite = load_suite(suite_file);
  refuse_to_overwrite(suite_file, options.reports);
  for (const Shot& shot : suite.shots) {
    refuse_to_overwrite(shot.request.output, options.reports);
    for (const fs::path& input : shot.preset.input_files())
      refuse_to_overwrite(input, options.reports);
  }
  refuse_to_overwrite(suite.goldens, {&options.out, 1});
  const std::vector<const Shot*> shots = pick_shots(suite, options.filters);

  Checker checker(suite, options);
  Run run{suite_file.string(), checker.renderer_name(), {}, unused_goldens(suite)};
  for (const Shot* shot : shots) {
    run.results.push_back(checker.check(*shot));
    if (options.on_result) options.on_result(run.results.back());
  }
  if (run.count("updated") > 0) checker.commit_updates();
  return run;
}

}  // namespace skybake
