#include <set>

#include "fields/json.hpp"
#include "golden/suite.hpp"
#include "image/codec.hpp"
#include "preset/builtins.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/paths.hpp"
#include "tests/support/workspace.hpp"

namespace skybake {
namespace {

using Names = std::vector<std::string>;

Bytes grey_png(int code, ivec2 size = {24, 20}) {
  Image image(size.x, size.y, 3, SampleType::u8);
  std::ranges::fill(image.samples<std::uint8_t>(), code);
  return encode_image(image, ImageFormat::png, 8);
}

Json json_of(const std::string& text) {
  Problems problems;
  return parse_json(text, {"output"}, problems);
}

/// A suite in a folder of its own, as in a user's repository.
struct Project : test::Workspace {
  Project() { write("t/sky.json", R"({"layers": [{"type": "gradient"}]})"); }

  void set_cases(const std::string& cases) const {
    write("t/s.json", R"({"cases": [)" + cases + "]}");
  }
  test::Outcome check(const std::string& flags = "") const {
    return skybake("check t/s.json " + flags);
  }
};

const char* const two_cases = R"(
    {"name": "noon", "preset": "sky.json", "size": "32x18", "times": [0, 1.5]},
    {"name": "box", "preset": "sky.json", "view": "cube", "size": 16, "set": {"layers.0.zenith": "#204080"}})";

}  // namespace

TEST_CASE("compare needs no device, and its exit code is the verdict") {
  const test::Workspace here;
  here.write("a.png", grey_png(100));
  here.write("b.png", grey_png(102));
  const auto compare = [&](const std::string& rest) {
    return here.shell("__EGL_VENDOR_LIBRARY_FILENAMES=none skybake compare " + rest);
  };
  CHECK(compare("a.png a.png --exact").status == 0);
  CHECK(compare("a.png b.png --tolerance 2").status == 0);
  CHECK(compare("a.png b.png --tolerance 1.9").status == 1);
  CHECK(compare("a.png b.png --tolerance mean=2,patch=2").status == 1);
  CHECK(compare("a.png b.png --tolerance mean=2,patch=2 --tolerance noise=2").status == 0);
  CHECK_THAT(compare("a.png b.png --tolerance maen=2").err, mentions("mean"));
  for (const char* bad : {"--tolerance mean=-1", "--tolerance nan", "--exact --tolerance 1",
                          "--diff d.exr", "--diff ./a.png", "--report b.png", "--junit a.png"}) {
    CHECK(compare(std::string("a.png b.png ") + bad).status == 2);
  }
  CHECK(here.read("a.png") == grey_png(100));
  CHECK(compare("a.png none.png").status == 2);
  CHECK(compare(". a.png").status == 2);

  const test::Outcome failed = compare("a.png b.png --json --diff maps/d.png");
  CHECK(failed.status == 1);
  CHECK_THAT(failed.err, mentions("mean: red is 2 codes too high over the whole picture"));
  const Json mean = json_of(failed.out).find("results")->items.at(0).find("rules")->items.at(0);
  CHECK(mean.find("value")->number == 2);
  CHECK(read_image(here / "maps/d.png").width() == 24);
}

TEST_CASE("compare pairs two folders by name, and fails what is missing or unreadable") {
  const test::Workspace here;
  for (const std::string name : {"same.png", "sub/tint.png", "cut.png", "lost.png", "small.png"}) {
    here.write("a/" + name, grey_png(9));
  }
  here.write("a/notes.txt", "no picture");
  here.write("b/same.png", grey_png(9));
  here.write("b/sub/tint.png", grey_png(11));
  here.write("b/cut.png", grey_png(9).substr(0, 50));
  here.write("b/small.png", grey_png(9, {4, 4}));
  here.write("b/extra.png", grey_png(9));
  const test::Outcome outcome = here.skybake("compare a b --diff maps --report r.html");
  CHECK(outcome.status == 1);
  CHECK_THAT(outcome.out, mentions("5 failed, 1 passed") && mentions("b/lost.png: cannot read") &&
                              mentions("a/extra.png: cannot read") &&
                              mentions("b/cut.png: cannot read"));
  CHECK(here.list("maps/sub") == Names{"tint.png.diff.png"});
  CHECK(here.skybake("compare a a/").status == 0);
  CHECK(here.skybake("compare a b --diff b/maps").status == 2);
  CHECK(here.shell("mkdir c d && skybake compare c d").status == 2);
}

TEST_CASE("a suite fails until its goldens are made, and --update rewrites only what fails") {
  const Project project;
  project.set_cases(two_cases);
  const test::Outcome first = project.check();
  CHECK(first.status == 1);
  CHECK_THAT(first.out,
             mentions("noon@1.5s.png is missing") && mentions("skybake check t/s.json --update"));
  CHECK(project.check("--update").status == 0);
  CHECK(project.list("t/s.goldens") ==
        Names{"box.png", "noon@0s.png", "noon@1.5s.png", "renderers.json"});
  CHECK_THAT(json_of(project.read("t/s.goldens/renderers.json")).find("box.png")->text,
             mentions("OpenGL"));
  CHECK(project.check("--exact").status == 0);
  CHECK(project.list("skybake-failures").empty());

  Image near = read_image(project / "t/s.goldens/noon@0s.png");
  near.samples<std::uint8_t>()[0] ^= 1;
  const Bytes near_file = encode_image(near, ImageFormat::png, 8);
  project.write("t/s.goldens/noon@0s.png", near_file);
  project.write("t/s.goldens/box.png", grey_png(5, {48, 32}));
  project.write("t/s.goldens/old.png", grey_png(5));
  project.write("t/s.goldens/renderers.json", R"({"box.png": "Another card"})");
  const test::Outcome broken = project.check("--out seen");
  CHECK(broken.status == 1);
  CHECK_THAT(broken.out, mentions("1 failed, 2 passed") && mentions("drawn by Another card"));
  CHECK_THAT(broken.err, mentions("old.png: unused") && !mentions("noon"));
  CHECK(project.list("seen") == Names{"box.actual.png", "box.diff.png"});
  CHECK_THAT(project.check("--filter noon").out, mentions("2 passed") && !mentions("box"));
  CHECK_THAT(project.check("--filter 'n*n' --exact").out, mentions("1 failed, 1 passed"));
  CHECK(project.check("--filter dusk").status == 2);
  CHECK(project.check("--junit t/sky.json").status == 2);

  CHECK_THAT(project.check("--update").out, mentions("1 updated, 2 passed"));
  CHECK(project.read("t/s.goldens/noon@0s.png") == near_file);
  CHECK(project.read("t/s.goldens/box.png") == project.read("seen/box.actual.png"));
}

TEST_CASE("a case's tolerance goes before the suite's, and a flag before both") {
  const Project project;
  project.write("t/s.json", R"({"tolerance": "exact", "cases": [
      {"name": "a", "preset": "sky.json", "size": [24, 20]},
      {"name": "b", "preset": "sky.json", "size": [24, 20], "tolerance": 255},
      {"name": "c", "preset": "sky.json", "size": [24, 20], "tolerance": {"peak": 99}}]})");
  const Suite suite = load_suite(project / "t/s.json");
  CHECK(suite.shots[0].tolerance.max == 0);
  CHECK(suite.shots[2].tolerance.peak == 99);
  CHECK_FALSE(suite.shots[2].tolerance.max);
  project.write("t/s.goldens/b.png", grey_png(0));
  CHECK(project.check("--filter b").status == 0);
  CHECK(project.check("--filter b --tolerance 3").status == 1);
}

TEST_CASE("every name gets a file of its own, inside the goldens' folder") {
  const Project project;
  project.set_cases(
      R"({"name": "../a b", "preset": "sky.json"}, {"name": "..%2Fa b", "preset": "sky.json", "format": "exr"})");
  const Suite suite = load_suite(project / "t/s.json");
  CHECK(suite.shots[0].request.output == project / "t/s.goldens/%2E.%2Fa%20b.png");
  CHECK(suite.shots[1].request.output == project / "t/s.goldens/%2E.%252Fa%20b.exr");
}

TEST_CASE("a bad suite is refused, with every problem and its line") {
  const Project project;
  project.set_cases("");
  CHECK(project.check().status == 2);
  CHECK_THAT(project.check().err, mentions("no cases"));
  project.set_cases(R"({"preset": "sky.json", "veiw": "cube"},
      {"preset": "sky.json", "size": "0x4", "times": []},
      {"preset": "sky.json", "set": {"layers.0.zenith": 7}},
      {"preset": "sky.json", "view": "cube", "size": "8x4"},
      {"preset": "sky.json", "only": "sun"},
      {"preset": "sky.json"}, {"name": "SKY", "preset": "sky.json"}, {"name": "x"})");
  const std::string problems = project.check().err;
  for (const char* problem :
       {"s.json:1: cases[0].veiw", "s.json:2: cases[1].size", "cases[1].times",
        "s.json:3: cases[2]", "cases[3].size", "no layer \"sun\"", "cases[6]: \"SKY\" is taken",
        "cases[7]: a case needs"}) {
    CHECK_THAT(problems, mentions(problem));
  }
}

TEST_CASE("the project's suite has a case for every built-in preset and layer type") {
  const fs::path file = test::source_dir() / "golden/suite.json";
  std::set<std::string> shown;
  const Json suite = json_of(read_file(file));
  for (const Json& entry : suite.find("cases")->items)
    shown.insert("preset " + entry.find("preset")->text);
  for (const Shot& shot : load_suite(file).shots) {
    const Sky sky = shot.preset.at(shot.time_s);
    for (const auto& layer : sky.layers) {
      if (layer->enabled) shown.insert("layer " + std::string(layer->type->name));
    }
  }
  Names lacking;
  for (const std::string& name : builtin_preset_names()) lacking.push_back("preset " + name);
  for (const LayerType& type : layer_types()) lacking.push_back("layer " + std::string(type.name));
  std::erase_if(lacking, [&](const std::string& name) { return shown.contains(name); });
  CAPTURE(lacking);
  CHECK(lacking.empty());
}

}  // namespace skybake
