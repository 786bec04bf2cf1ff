#include "golden/suite.hpp"

#include <algorithm>
#include <set>

#include "bake/output.hpp"
#include "fields/plain_text.hpp"
#include "fields/read.hpp"
#include "support/errors.hpp"
#include "support/json_text.hpp"
#include "support/text.hpp"

namespace skybake {
namespace {

constexpr ivec2 usual_frame_size(320, 180);
constexpr int usual_face_px = 64;
constexpr std::size_t longest_file_stem = 200;

/// Every name has a file of its own, on any file system, and none is hidden.
std::string file_stem(std::string_view name) {
  const std::string stem = percent_encoded(name, "-_.");
  return stem.starts_with('.') ? "%2E" + stem.substr(1) : stem;
}

std::string json_text(const Json& value) {
  if (value.is_string()) return json_string(value.text);
  if (!value.is_array() && !value.is_object()) return value.describe();
  std::vector<std::string> items;
  items.reserve(value.items.size());
  for (const Json& item : value.items) {
    items.push_back((value.is_object() ? json_string(item.key) + ":" : "") + json_text(item));
  }
  return value.is_object() ? "{" + join(items) + "}" : "[" + join(items) + "]";
}

/// A lone value stands for a list of one.
std::span<const Json> list_at(const Json& object, std::string_view key) {
  const Json* value = object.find(key);
  if (value == nullptr) return {};
  return value->is_array() ? std::span<const Json>(value->items) : std::span(value, 1);
}

std::vector<std::string> read_sets(const Json& entry, Problems& problems) {
  std::vector<std::string> sets;
  for (const Json& set : list_at(entry, "set")) {
    if (set.is_string()) {
      sets.push_back(set.text);
    } else if (problems.expect(set.is_object(), set, R"(values by path, such as {"seed": 2})")) {
      for (const Json& member : set.items) sets.push_back(member.key + "=" + json_text(member));
    }
  }
  return sets;
}

ivec2 read_size(const Json& size, Problems& problems) {
  std::vector<double> sides;
  if (size.is_number()) sides = {size.number};
  for (const Json& side : size.items)
    sides.push_back(size.is_array() && side.is_number() ? side.number : 0);
  if (size.is_string()) {
    for (const std::string_view side : split(size.text, "xX")) {
      sides.push_back(parse_number(side).value_or(0));
    }
  }
  const bool is_right =
      !sides.empty() && sides.size() <= 2 && std::ranges::all_of(sides, [](double side) {
        return side >= 1 && side <= max_image_side && side == std::trunc(side);
      });
  if (!problems.expect(is_right, size, R"("WxH", [W, H] or a side, of 1 to 16384 whole pixels)"))
    return {1, 1};
  return {sides.front(), sides.back()};
}

struct Case {
  std::string name;
  std::string preset;
  OutputRequest request;
  std::vector<double> times_s;
  std::vector<std::string> sets;
  Tolerance tolerance;
};

Case read_case(const Json& entry, const Tolerance& shared, Problems& problems) {
  Case read{.tolerance = shared};
  const std::vector<std::string> formats{"png", "exr", "hdr"};
  int is_cube = 0;
  int format = 0;
  int quality = int(Quality::standard);
  read_fields(entry,
              {field::text("name", read.name, ""), field::text("preset", read.preset, ""),
               field::choice("view", is_cube, {"frame", "cube"}, ""),
               field::choice("format", format, formats, ""),
               field::choice("quality", quality, quality_names(), "")},
              problems, {"size", "times", "set", "only", "tolerance"});
  if (read.preset.empty()) problems.add(entry, R"(a case needs a "preset": a file or a built-in.)");
  if (read.name.empty()) read.name = fs::path(read.preset).stem().string();
  read.sets = read_sets(entry, problems);
  if (const Json* own = entry.find("tolerance")) read_tolerance(*own, read.tolerance, problems);
  for (const Json& time : list_at(entry, "times")) {
    read_field(time, field::number("times", read.times_s.emplace_back(), {-1e9, 1e9}, ""),
               problems);
  }
  if (const Json* times = entry.find("times")) {
    problems.expect(!read.times_s.empty(), *times, "at least one time in seconds");
  }

  OutputRequest& request = read.request;
  request = {.size = usual_frame_size, .format = formats[format], .quality = Quality(quality)};
  for (const Json& layer : list_at(entry, "only")) {
    if (problems.expect(layer.is_string(), layer, "a layer's name"))
      request.only.push_back(layer.text);
  }
  const Json* size = entry.find("size");
  if (size != nullptr) request.size = read_size(*size, problems);
  if (is_cube != 0) {
    if (size != nullptr)
      problems.expect(request.size.x == request.size.y, *size, "the side of a face, such as 64");
    request.kind = OutputKind::bake;
    request.layout = "3x2";
    request.size = {size != nullptr ? request.size.x : usual_face_px, 0};
  }
  return read;
}

/// Throws InputError for what is wrong with the preset, or with drawing it that way.
std::vector<Shot> shots_of(const Case& read, const Suite& suite) {
  if (file_stem(read.name).size() > longest_file_stem) {
    throw InputError("the name is too long for a file. Shorten it.");
  }
  const Preset preset = load_preset(read.preset, read.sets, {.folder = suite.file.parent_path()});
  std::vector<Shot> shots;
  for (const double time_s : read.times_s.empty() ? std::vector{0.0} : read.times_s) {
    const std::string when = read.times_s.empty() ? "" : fmt::format("@{}s", time_s);
    OutputRequest request = read.request;
    request.output =
        suite.goldens / fmt::format("{}{}.{}", file_stem(read.name), when, request.format);
    const Output refuses_what_cannot_be_drawn(request, preset.at(time_s));
    shots.push_back({read.name, read.name + when, preset, time_s, request, read.tolerance});
  }
  return shots;
}

}  // namespace

Suite load_suite(const fs::path& file) {
  Problems problems;
  const Json root = read_json(file, problems);
  if (root.find("cases") == nullptr || !root.find("cases")->is_array() ||
      root.find("cases")->items.empty()) {
    problems.add(root, R"(the suite has no cases. Add some: {"cases": [{"preset": "day"}]}.)");
    problems.throw_if_any();
  }
  problems.check_keys(root, std::vector<std::string>{"cases", "tolerance", "description"});
  Tolerance shared;
  if (const Json* tolerance = root.find("tolerance")) read_tolerance(*tolerance, shared, problems);

  Suite suite{file, fs::path(file).replace_extension(".goldens")};
  std::set<std::string> taken;
  for (const Json& entry : root.find("cases")->items) {
    const std::size_t known_problems = problems.count();
    if (!problems.expect(entry.is_object(), entry, R"(a case, such as {"preset": "day"})"))
      continue;
    const Case read = read_case(entry, shared, problems);
    if (problems.count() != known_problems) continue;
    try {
      for (Shot& shot : shots_of(read, suite)) {
        if (!taken.insert(lower_case(shot.name)).second) {
          problems.add(entry,
                       fmt::format("{} is taken, in some letter case. Give each case its own "
                                   "\"name\", and each time once.",
                                   quote(shot.name)));
        }
        suite.shots.push_back(std::move(shot));
      }
    } catch (const InputError& error) {
      problems.add(entry, error.what());
    }
  }
  problems.throw_if_any();
  return suite;
}

}  // namespace skybake
