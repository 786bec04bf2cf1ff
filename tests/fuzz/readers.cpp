#include "tests/fuzz/readers.hpp"

#include <array>
#include <stdexcept>

#include "golden/suite.hpp"
#include "image/cube_file.hpp"
#include "sequence/manifest.hpp"

namespace skybake::test {
namespace {

const std::string preset = R"({ "extends": "day", "loop_s": 8, "seed": 3, // a comment
  "sun": { "direction": { "keys": [[0, [1, 1, 0]], [4, [0, 1, 1]], [8, [1, 1, 0]]], "ease": "smooth" } },
  "camera": { "rotation": { "keys": [[0, [0, 0, 0, 1]], [3, [0, 1, 0, 0]], [8, [0, 0, 0, -1]]] },
              "position_m": [0, { "keys": [[0, 2], [1, 9], [8, 2]] }, 0] },
  "layers": [{ "type": "gradient", "stops": [[0, "#102030"], [90, [0, 0, 1]]] },
             { "name": "clouds", "wind_toward_deg": { "keys": [[0, 0], [8, 360]] }, "haze": null },
             { "type": "stars", "before": "sun", "spin_dps": 45 }] })";

const std::string dated_preset =
    R"({ "layers": [{ "type": "moon" }], "display": { "exposure": "auto" },
  "sun": { "utc": "2025-06-21T18:30:00+02:00", "latitude_deg": 48, "longitude_deg": 2, "time_scale": 600 } })";

const std::string suite = R"({ "cases": [
  { "name": "a", "preset": "day", "size": "16x9", "times": [0, 6], "set": ["seed=1"] },
  { "name": "b", "preset": "day", "view": "cube", "size": 8, "tolerance": { "mean": 1 } }] })";

const std::string manifest = R"({"version": "1", "files": ["a.png"], "checksums": ["0c6a"],
  "frames": [{"frame": 1, "recipe": "ab", "files": ["b.png"], "checksums": ["1d7b"]}]})";

void look_at(const Preset& loaded) {
  for (const double time_s : {0.0, 0.7, 5.0, 1e9}) {
    const Sky sky = loaded.at(time_s);
    const dvec3 sum = sky.scene.sun_direction + sky.scene.camera_m + sky.camera.to_world * dvec3(1);
    if (!std::isfinite(sum.x + sum.y + sum.z)) throw std::logic_error("a sky is not finite");
  }
}

std::vector<std::string> cube_files(bool is_ktx2) {
  std::vector<std::string> files;
  for (const int depth : {8, 16, 32}) {
    const SampleType type = depth == 8 ? SampleType::u8 : SampleType::f32;
    std::array<BandedCube, 2> levels;
    for (BandedImage& face : levels[0]) face = BandedImage(Image(2, 2, 4, type));
    for (BandedImage& face : levels[1]) face = BandedImage(Image(1, 1, 4, type));
    files.push_back(printed([&](std::FILE* to) {
      is_ktx2 ? write_ktx2(to, levels, depth) : write_dds(to, levels, depth, false);
    }));
  }
  return files;
}

void read_cube(const std::string& content) {
  for (const int level : {0, 1}) decode_cube(content, "cube", level);
}

}  // namespace

std::vector<Reader> readers(const Workspace& folder) {
  return {
      {"preset",
       {preset, dated_preset},
       [](const std::string& text) { look_at(parse_preset(text)); }},
      {"set",
       {"layers[0].stops.1.0=80", "camera.position_m.1.ease=step",
        R"(layers.b={"type":"sun","before":"clouds"})", "layers.sun=null"},
       [](const std::string& text) { look_at(parse_preset(preset, {text})); }},
      {"csv",
       {"time,x,y,z,qx,qy,qz,qw\n0,0,2,0,0,0,0,1\n2.5,1,4,-6,0,-0.5,0,0.5\n3,0,2,0,1,0,0,0\n",
        "Log;\r\n\"Time (ms)\";yaw_rad;fov\r\n0;0,5;60\r\n1.000,5;6,1;70\r\n",
        "0:01\t1\t2\t3\n0:02\t4\t5\t6\n"},
       [&folder](const std::string& text) {
         look_at(parse_preset(R"({"layers": []})",
                              {"camera.track=" + folder.write("track.csv", text).string()}));
       }},
      {"suite",
       {suite},
       [&folder](const std::string& text) { load_suite(folder.write("suite.json", text)); }},
      {"manifest",
       {manifest},
       [](const std::string& text) {
         std::vector<Record> records;
         read_records(text, records);
         for (const Record& record : records) record.remnant();
       }},
      {"ktx2", cube_files(true), read_cube},
      {"dds", cube_files(false), read_cube},
  };
}

}  // namespace skybake::test
