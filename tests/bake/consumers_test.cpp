// Real programs that read what `bake` writes. scripts/check-consumers has the slower ones.
#include <fmt/format.h>

#include <cstdio>
#include <sstream>

#include "image/codec.hpp"
#include "tests/bake/baking.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/paths.hpp"
#include "tests/support/workspace.hpp"

namespace skybake::test {
namespace {

void run(const Workspace& workspace, const std::string& line) {
  const Outcome outcome = workspace.shell(line);
  INFO(line << '\n' << outcome.err);
  REQUIRE(outcome.status == 0);
}

Cube read_faces(const Workspace& workspace, const std::string& prefix,
                const std::string& extension) {
  Cube cube;
  const std::array names{"px", "nx", "py", "ny", "pz", "nz"};
  for (int i = 0; i < 6; ++i)
    cube[i] = read_image(workspace / fmt::format("{}{}.{}", prefix, names[i], extension));
  return cube;
}

double rms_difference(const Cube& ours, const Cube& theirs) {
  const int side = ours[0].width();
  REQUIRE(theirs[0].width() == side);
  double sum = 0;
  for_each_texel(ours, [&](const dvec3& direction, double solid_angle, const Color& color) {
    const Color error = color / texel_color(theirs, select_texel(direction, side)) - 1.0;
    sum += solid_angle * glm::dot(error, error) / 3;
  });
  return std::sqrt(sum / (4 * pi));
}

}  // namespace

TEST_CASE("ffmpeg's v360 turns a north-centred panorama into the Flip-Z grid that bake writes") {
  const Workspace workspace;
  fs::copy(source_dir() / "tests/bake/direction.json", workspace / "sky.json");
  run(workspace,
      "skybake bake sky.json -o wide.png --size 64 --target babylon && "
      "skybake bake sky.json -o ours.png --size 32 --target babylon --layout 3x2 && "
      "ffmpeg -nostdin -v error -i wide.png -vf v360=e:c3x2:w=96:h=64 theirs.png");
  const Image ours = read_image(workspace / "ours.png");
  const Image theirs = read_image(workspace / "theirs.png");
  double worst_deg = 0;
  for (int i = 0; i < 96 * 64; ++i) {
    worst_deg = std::max(worst_deg,
                         degrees_between(direction_shown(linear_pixel(ours, {i % 96, i / 96})),
                                         direction_shown(linear_pixel(theirs, {i % 96, i / 96}))));
  }
  CHECK(worst_deg < 2.5);
}

TEST_CASE("cmgen finds the faces of a filament bake in its panorama and its crosses") {
  const std::string layout = GENERATE("equirect", "cross", "vcross");
  CAPTURE(layout);
  const Workspace workspace;
  fs::copy(source_dir() / "tests/bake/direction.json", workspace / "sky.json");
  run(workspace,
      fmt::format("skybake bake sky.json -o sky.hdr --size 128 --target filament --layout {} && "
                  "cmgen --quiet {} --size=32 --format=hdr --extract=theirs sky.hdr",
                  layout, layout == "equirect" ? "" : "--no-mirror"));
  double worst_deg = 0;
  for_each_texel(read_faces(workspace, "theirs/sky/", "hdr"), [&](const dvec3& direction, double,
                                                                  const Color& color) {
    worst_deg = std::max(worst_deg, degrees_between(direction, direction_shown(color)));
  });
  CHECK(worst_deg < 2.5);
}

TEST_CASE("specular levels and harmonics agree with cmgen's within 2%") {
  const Workspace workspace;
  const fs::path preset =
      workspace.write("sky.json", R"({"layers": [{"type": "gradient", "rotation_deg": [60, -50, 0],
      "stops": [[-90, [0.3, 0.2, 0.2]], [20, [0.4, 0.5, 1]], [90, [3, 2.5, 2]]]}]})");
  // By default cmgen samples blurred copies of the sky, which moves its own result by some percent.
  run(workspace,
      "skybake bake sky.json -o ours --size 64 --target filament --layout cross --ibl && "
      "cmgen --quiet --no-mirror --size=64 --format=exr --ibl-no-prefilter --ibl-ld=ld "
      "ours/sky.hdr && "
      "cmgen --quiet --no-mirror --sh-shader --sh-window=no --sh-output=sh.txt ours/sky.hdr");
  for (const char* const level : {"m1_", "m2_"}) {
    CAPTURE(level);
    CHECK(rms_difference(read_faces(workspace, std::string("ours/ibl/specular_") + level, "hdr"),
                         read_faces(workspace, std::string("ld/sky/") + level, "exr")) < 0.02);
  }

  OutputRequest request = bake_request(64);
  request.ibl = true;
  const Baked baked = bake(load_preset(preset), request);
  std::istringstream lines(workspace.read("sh.txt"));
  for (int i = 0; i < 9; ++i) {
    std::string line;
    std::getline(lines, line);
    Color theirs;
    REQUIRE(std::sscanf(line.c_str(), "(%lf,%lf,%lf)", &theirs.r, &theirs.g, &theirs.b) == 3);
    CHECK(glm::distance(baked.vector(fmt::format("/sh9/{}", i)), theirs) <
          0.02 * glm::length(baked.vector("/sh9/0")));
  }
}

}  // namespace skybake::test
