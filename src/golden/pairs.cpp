#include "golden/pairs.hpp"

#include <algorithm>
#include <array>

#include "golden/heat_map.hpp"
#include "golden/measure.hpp"
#include "golden/pictures.hpp"
#include "image/codec.hpp"
#include "support/errors.hpp"
#include "support/interrupt.hpp"
#include "support/paths.hpp"

namespace skybake {
namespace {

/// `cores` also tells a lone pair, whose heat map is wanted whatever the verdict.
void compare_pair(Result& result, const fs::path& diff, Cores cores) {
  const std::array paths{result.expected, result.actual};
  std::array<Image, 2> pictures;
  for_each_index(2, cores, [&](std::size_t i) { pictures[i] = read_picture(paths[i]); });
  result.verdict = measure(pictures[0], pictures[1], result.tolerance, cores);
  if (diff.empty() || (cores == Cores::one && !result.fails())) return;
  if (const auto map = heat_map(pictures[0], pictures[1], result.tolerance)) {
    write_file(diff, encode_image(*map, format_of(diff).value_or(ImageFormat::png), 8));
    result.heat_map = diff;
  }
}

Result compare_files(const fs::path& expected, const fs::path& actual,
                     const CompareOptions& options) {
  if (const auto format = format_of(options.diff);
      !options.diff.empty() && (!format || traits_of(*format).is_float)) {
    throw InputError("--diff {}: a heat map is a png, jpg or tga file. Change the extension.",
                     options.diff.string());
  }
  for (const fs::path& input : {expected, actual}) {
    refuse_to_overwrite(input, options.reports);
    refuse_to_overwrite(input, {&options.diff, 1});
  }
  Result result{actual.string(), expected, actual, {}, options.tolerance};
  compare_pair(result, options.diff, Cores::all);
  return result;
}

void check_diff_folder(const fs::path& diff, const fs::path& compared) {
  if (diff.empty()) return;
  const fs::path way =
      fs::weakly_canonical(fs::absolute(diff)).lexically_relative(fs::canonical(compared));
  if (*way.begin() != "..") {
    throw InputError(
        "--diff {}: this lies in {}, which is being compared. Give a folder outside it.",
        diff.string(), compared.string());
  }
}

std::vector<Result> compare_folders(const fs::path& expected, const fs::path& actual,
                                    const CompareOptions& options) {
  check_diff_folder(options.diff, expected);
  check_diff_folder(options.diff, actual);
  std::vector<fs::path> names;
  std::ranges::set_union(pictures_in(expected), pictures_in(actual), std::back_inserter(names));
  if (names.empty()) {
    throw InputError("Neither {} nor {} holds a picture. Check the paths.", expected.string(),
                     actual.string());
  }
  std::vector<Result> results;
  for (const fs::path& name : names) {
    results.push_back({name.string(), expected / name, actual / name, {}, options.tolerance});
    refuse_to_overwrite(expected / name, options.reports);
    refuse_to_overwrite(actual / name, options.reports);
  }
  parallel_for(results.size(), [&](std::size_t i) {
    throw_if_interrupted();
    Result& result = results[i];
    const fs::path diff = options.diff.empty() ? "" : options.diff / (result.name + ".diff.png");
    std::error_code none_is_there;
    fs::remove(diff, none_is_there);
    try {
      compare_pair(result, diff, Cores::one);
    } catch (const InputError& error) {
      result.verdict = {{{"file", error.what()}}};
    }
  });
  return results;
}

}  // namespace

Run compare_paths(const fs::path& expected, const fs::path& actual, const CompareOptions& options) {
  Run run{fmt::format("{} against {}", actual.string(), expected.string())};
  if (is_folder(expected) != is_folder(actual)) {
    const bool is_first = is_folder(expected);
    throw InputError("{} is a folder, but {} is not. Give two pictures or two folders.",
                     (is_first ? expected : actual).string(),
                     (is_first ? actual : expected).string());
  }
  run.results = is_folder(expected) ? compare_folders(expected, actual, options)
                                    : std::vector{compare_files(expected, actual, options)};
  return run;
}

}  // namespace skybake
