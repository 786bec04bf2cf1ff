#include "preset/camera_track.hpp"

#include <algorithm>

#include "fields/csv_track.hpp"
#include "fields/read.hpp"
#include "preset/merge.hpp"
#include "preset/sections.hpp"
#include "support/errors.hpp"

namespace skybake {
namespace {

std::vector<std::string> keys_driven_by(const Csv& csv) {
  CameraSection camera;
  const FieldTable table = camera.fields();
  const auto has = [&](std::string_view key) {
    return has_columns_for(csv, *std::ranges::find(table, key, &Field::key));
  };
  const bool has_header = !csv.header.cells.empty();
  std::vector<std::string> keys;
  if (has("position_m")) keys.emplace_back("position_m");
  if (has_header && has("fov_deg")) keys.emplace_back("fov_deg");
  if (has("rotation")) {
    keys.emplace_back("rotation");
  } else if (has_header) {
    std::ranges::copy_if(forms_of("camera")[0], std::back_inserter(keys), has);
  }
  if (keys.empty()) {
    throw InputError(
        "{}:{}: no column of a camera. Give it a header such as time, x, y, z, qx, qy, qz, qw.",
        csv.source->name, std::max(csv.header.line, 1));
  }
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
