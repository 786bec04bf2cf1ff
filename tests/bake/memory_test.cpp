#include <cstdlib>

#include "bake/jobs.hpp"
#include "bake/painter.hpp"
#include "tests/bake/baking.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/gpu.hpp"
#include "tests/support/workspace.hpp"

namespace skybake::test {
namespace {

bool is_sanitized() {
  if (std::getenv("SKYBAKE_SANITIZED") == nullptr) return false;
  SUCCEED("left out: the address sanitizer reserves terabytes, and holds on to freed memory");
  return true;
}

}  // namespace

TEST_CASE("a file has the same bytes whether its pixels wait in memory or on the disk") {
  // The strip is drawn in two bands, and the sun, on a corner, overflows half floats.
  OutputRequest request = bake_request(101, GENERATE("exr", "hdr", "ktx2", "dds"));
  if (request.format == "exr" || request.format == "hdr") request.layout = "vstrip";
  if (request.format == "dds") request.depth = 8;
  request.only = {"sun", "mountains"};
  const Sky sky = parse_preset(R"({"sun": {"direction": [1, 1, 1]}, "layers": [{"type": "gradient"},
      {"type": "sun", "intensity": 1e5, "radius_deg": 3}, {"type": "mountains"}]})")
                      .at(0);
  const Plan plan = make_plan(request, sky);
  const Workspace workspace;
  Renderer renderer(gpu());
  const auto file = [&](bool is_on_disk) {
    Painter painter(renderer, {&sky, 1}, plan);
    const SampleType type = plan.encoding.sample_type();
    std::vector<BandedCube> base(1);
    for (std::size_t i = 0; i < painter.count(); ++i) {
      base[0][i] = is_on_disk ? painter.paint_to_disk(i, type, workspace / "sky")
                              : BandedImage(painter.paint(i, type));
    }
    CHECK(workspace.list().empty());
    const FileJob job =
        plan.encoding.is_container()
            ? container_job("", std::move(base), Mips::made_from_base, plan.encoding, *plan.target)
            : picture_job("", std::move(base[0][0]), plan.encoding);
    return printed(job.print);
  };
  CAPTURE(request.format);
  const bool are_equal = file(true) == file(false);
  CHECK(are_equal);
}

TEST_CASE("a large container never takes the memory of two of its faces") {
  if (is_sanitized()) return;
  const Workspace workspace;
  workspace.write("sky.json", R"({"layers": [{"type": "gradient"}]})");
  const auto peak_bytes = [&](const std::string& side) {
    const Outcome outcome = workspace.shell(
        "/usr/bin/time -f %M skybake bake sky.json -qo sky.ktx2 --only gradient --size " + side);
    REQUIRE(outcome.status == 0);
    return 1024 * std::stod(outcome.err);
  };
  const double least_bytes = peak_bytes("16");
  CHECK(peak_bytes("2048") - least_bytes < 2.0 * 2048 * 2048 * 4 * sizeof(float));
  CHECK(workspace.list() ==
        std::vector<std::string>{"sky.json", "sky.ktx2", "sky.ktx2.skybake.json"});
}

TEST_CASE("a bake that cannot fit in memory is refused, and leaves nothing") {
  if (is_sanitized()) return;
  const Workspace workspace;
  const Outcome outcome = workspace.shell(
      "ulimit -v 4000000; skybake bake day -o sky/big.ktx2 --size 8192 --shutter 1");
  CHECK(outcome.status == 2);
  CHECK_THAT(outcome.err, mentions("GB of memory"));
  CHECK(workspace.list().empty());
}

TEST_CASE("a disk that fills under waiting pixels fails the bake, and nothing is left") {
  const Workspace workspace;
  const Outcome outcome =
      workspace.shell("ulimit -f 2000; skybake bake day -o sky.dds --only gradient --size 2048");
  CHECK(outcome.status == 3);
  CHECK_THAT(outcome.err, mentions("sky.dds: cannot write"));
  CHECK(workspace.list().empty());
}

}  // namespace skybake::test
