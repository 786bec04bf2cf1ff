#include "preset/camera_track.hpp"

#include <algorithm>

#include "fields/csv_track.hpp"
#include "fields/read.hpp"
#include "preset/merge.hpp"
#include "preset/sections.hpp"
#include "support/errors.hpp"
#include "support/notes.hpp"
#include "support/text.hpp"

namespace skybake {
namespace {

// A heading such as "bearing" would otherwise leave the camera still, with no word.
void note_unused_columns(const Csv& csv, const std::vector<std::size_t>& used) {
  std::vector<std::string> unused;
  for (std::size_t column = 0; column < csv.header.cells.size(); ++column) {
    const std::string& heading = csv.header.cells[column];
    const bool is_time = std::ranges::count(time_headings, parse_heading(heading).name) > 0;
    if (heading.empty() || is_time || std::ranges::count(used, column) > 0) continue;
    unused.push_back(quote(heading));
  }
  if (unused.empty()) return;
  note(
      fmt::format("{}:{}: the camera does not use {}. It reads x, y, z; qx, qy, qz, qw or else "
                  "yaw, pitch, roll; and fov.",
                  csv.source->name, csv.header.line, join(unused)));
}

std::vector<std::string> keys_driven_by(const Csv& csv) {
  CameraSection camera;
  const FieldTable table = camera.fields();
  std::vector<std::string> keys;
  std::vector<std::size_t> used;
  const auto take = [&](const std::string& key) {
    const auto columns = columns_for(csv, *std::ranges::find(table, key, &Field::key));
    if (!columns.empty()) keys.push_back(key);
    used.insert(used.end(), columns.begin(), columns.end());
    return !columns.empty();
  };
  const bool has_header = !csv.header.cells.empty();
  take("position_m");
  if (has_header) take("fov_deg");
  if (!take("rotation") && has_header) std::ranges::for_each(forms_of("camera")[0], take);
  if (keys.empty()) {
    throw InputError(
        "{}:{}: no column of a camera. Give it a header such as time, x, y, z, qx, qy, qz, qw.",
        csv.source->name, std::max(csv.header.line, 1));
  }
  note_unused_columns(csv, used);
  return keys;
}

}  // namespace

void expand_camera_track(Json& preset, Problems& problems) {
  Json* camera = preset.find("camera");
  if (camera == nullptr || camera->find("track") == nullptr) return;
  Json track = *camera->find("track");
  camera->erase("track");
  if (track.is_null()) return;
  if (!track.is_object()) {
    track.key = "csv";
    track = {.type = Json::Type::object, .items = {track}, .place = track.place};
  }
  const std::size_t known_problems = problems.count();
  problems.check_keys(track, std::vector<std::string>{"csv", "time_unit", "ease"});
  const Json* file = track.find("csv");
  if (!problems.expect(file != nullptr && file->is_string(), file != nullptr ? *file : track,
                       "the path of a CSV file")) {
    return;
  }
  std::vector<std::filesystem::path> paths;
  read_field(*file, field::paths("", paths, ""), problems);
  if (problems.count() != known_problems) return;
  try {
    for (const std::string& key : keys_driven_by(read_csv(paths[0]))) {
      const Json* given = camera->find(key);
      if (given != nullptr && given->place->source == track.place->source) continue;
      camera->erase(key);
      track.key = key;
      merge_member(*camera, track);
    }
  } catch (const InputError& error) {
    problems.add(error);
  }
}

}  // namespace skybake
