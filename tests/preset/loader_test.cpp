#include "fields/json.hpp"
#include "preset/builtins.hpp"
#include "support/files.hpp"
#include "tests/preset/refusal.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/workspace.hpp"

namespace skybake::test {
namespace {

using namespace std::string_literals;
using Names = std::vector<std::string>;

const std::string base = R"({
  "sun": { "azimuth_deg": 250, "elevation_deg": 12 },
  "layers": [
    { "type": "gradient", "zenith": "#1f428c" },
    { "type": "cloud_plane", "name": "clouds", "coverage": 0.25, "altitude_m": 900 }
  ]
})";

Names layer_names(const Preset& preset) {
  Names names;
  for (const auto& layer : preset.at(0).layers) names.push_back(layer->name);
  return names;
}

std::string replaced(std::string text, const std::string& from, const std::string& to) {
  for (std::size_t at = 0; (at = text.find(from, at)) != text.npos; at += to.size()) {
    text.replace(at, from.size(), to);
  }
  return text;
}

std::string widened(const std::string& ascii, std::size_t width, bool is_big_endian) {
  std::string wide(ascii.size() * width, '\0');
  for (std::size_t i = 0; i < ascii.size(); ++i) {
    wide[i * width + (is_big_endian ? width - 1 : 0)] = ascii[i];
  }
  return wide;
}

TEST_CASE("every problem is listed at once, with its line, its path and the nearest name") {
  CHECK(refusal(R"({
  "sun": { "elevation": 5, "azimuth_deg": 1, "azimuth_deg": 2 },
  "display": { "tonemap": "AgX" },
  "layers": [
    { "type": "gradeint" },
    { "type": "cloud_plane", "coverage": 1.5,
      "wind_mps": "fast" }
  ]
})") == R"(preset:2: sun.azimuth_deg: repeated key. Keep one of them.
preset:2: sun.elevation: unknown key. Did you mean "elevation_deg"?
preset:3: display.tonemap: "AgX" is not a choice. Did you mean "agx"?
preset:5: layers[0].type: unknown layer type "gradeint". Did you mean "gradient"?
preset:6: layers[1].coverage: 1.5 is out of range. Use a value from 0 to 1.
preset:7: layers[1].wind_mps: expected a number, but found "fast".)");
}

TEST_CASE("a bad preset is refused with its cause") {
  std::string many_layers = R"({"type": "sun"})";
  for (int i = 0; i < 32; ++i) many_layers += R"(, {"type": "sun"})";
  const std::vector<std::pair<std::string, std::string>> cases{
      {"", "empty"},
      {"[]", "expected a preset"},
      {"{}", R"(needs "layers")"},
      {"{\n\"layers\": [],\n}",
       "preset:3: unexpected '}'; expected string literal. Remove the comma"},
      {"{\"layers\": [\n", "cut short"},
      {"{'layers': []}", "straight double quotes"},
      {"{\xe2\x80\x9clayers\xe2\x80\x9d: []}", "straight double quotes"},
      {"{\"description\": \"caf\xe9 \"}", "Save the file as UTF-8"},
      {R"({"extends": "C:\skies\a.json"})", "Write / or"},
      {R"({"seed": 1,5})", "decimals with a point"},
      {R"({"seed": 1e999})", "overflow"},
      {"<!DOCTYPE html>", "web page"},
      {"\x1f\x8b\x08", "gzip"},
      {"{\"layers\": []}\0\0 "s, "zero bytes"},
      {std::string(65, '['), "limit of 64"},
      {std::string(max_json_bytes + 1, ' '), "limit of 16 MB"},
      {R"({"layers": [)" + many_layers + "]}", "33 layers are more than the limit of 32"},
      {R"({"layers": [], "version": 2})", "version: 2 is out of range"},
      {R"({"layers": [], "seed": 0.5})", "expected a whole number"},
      {R"({"layers": [], "sun": 5})", "sun: expected an object"},
      {R"({"layers": [], "sunn": null})", R"(Did you mean "sun")"},
      {R"({"layers": [], "\u001b[2J": 1})", R"("\u001b[2J": unknown key)"},
      {R"({"layers": [], "sun": {"direction": [0, 0, 0]}})", "zero length"},
      {R"({"layers": [], "sun": {"direction": [0, 1, 0], "azimuth_deg": 1}})",
       "together with azimuth_deg"},
      {R"({"layers": [], "sun": {"utc": "2025-06-21T12:00Z"}})", "sun.latitude_deg: missing"},
      {R"({"layers": [], "sun": {"utc": ""}})", "sun.utc"},
      {R"({"layers": [], "sun": {"utc": "noon", "latitude_deg": 0, "longitude_deg": 0}})",
       "preset:1: sun.utc: "},
      {R"({"layers": [], "camera": {"fov_deg": 180}})", "fisheye"},
      {R"({"layers": [], "display": {"exposure": "automatic"}})", R"("auto" or a number)"},
      {R"({"layers": ["sun"]})", "layers[0]: expected a layer"},
      {R"({"layers": [{}]})", R"(needs a "type")"},
      {R"({"layers": [{"type": "sun"}, {"type": "sun"}]})",
       R"(layers[1]: the name "sun" is taken)"},
      {R"({"layers": [{"type": "sun", "color": "#ff"}]})", "expected a colour"},
      {R"({"layers": [{"type": "sun", "color": [1, -1, 1]}]})", "color[1]: -1 is out of range"},
      {R"({"layers": [{"type": "sun", "before": "son"}]})", R"(Did you mean "sun")"},
      {R"({"layers": [{"type": "cloud_plane", "altitude_m": 1}]})", "layers[0].altitude_m"},
      {R"({"layers": [{"type": "cloud_plane", "texture": "none.png"}]})", "cannot find none.png"},
      {R"({"extends": "dai"})", R"(Did you mean "day")"},
      {R"({"extends": "day", "layers": [{"name": "gradeint"}]})", R"(Did you mean "gradient")"},
  };
  for (const auto& [json, cause] : cases) CHECK_THAT(refusal(json), mentions(cause));
}

TEST_CASE("a preset reads the same however an editor saved it") {
  const std::string expected = parse_preset(base).fingerprint();
  for (const std::string& saved :
       {"\xef\xbb\xbf" + base, replaced(base, "\n", "\r\n"), replaced(base, "\n", " // caf\xe9\r"),
        "/* a\nb */" + base + "\n// end", "\xff\xfe" + widened(base, 2, false),
        "\xfe\xff" + widened(base, 2, true), widened(base, 2, false), widened(base, 4, true),
        replaced(base, "900", "9.0e2"), replaced(base, "1f428c", "1F428C")}) {
    CHECK(parse_preset(saved).fingerprint() == expected);
    const std::string wrong = replaced(saved, "c", "k");
    if (!saved.starts_with("/*")) CHECK_THAT(refusal(wrong), mentions("preset:5: layers[1].type"));
  }
}

TEST_CASE("extends merges objects and layers, and each value keeps its file") {
  const Workspace folder;
  folder.write("lib/cloud.png", "pixels");
  folder.write("lib/base.json",
               replaced(base, R"("coverage")", R"("texture": "cloud.png", "coverage")"));
  const fs::path sky = folder.write("sky.json", R"({ "extends": "lib\\base.json",
    "sun": { "elevation_deg": 40 },
    "layers": [{ "name": "clouds", "coverage": 0.75 }, { "type": "mountains" },
               { "type": "sun", "before": "clouds" }] })");
  const Preset preset = load_preset(sky);
  CHECK(layer_names(preset) == Names{"gradient", "sun", "clouds", "mountains"});
  const Sky now = preset.at(0);
  CHECK(is_near(now.scene.sun_direction, direction_at(250, 40)));
  CHECK(field_of<double>(*now.layers[2], "coverage") == 0.75);
  CHECK(field_of<double>(*now.layers[2], "altitude_m") == 900);
  CHECK(preset.input_files() ==
        std::vector{sky, folder / "lib/base.json", folder / "lib/cloud.png"});

  const std::string fingerprint = preset.fingerprint();
  fs::copy(folder / "lib", folder / "moved");
  CHECK(load_preset(sky, {"layers.clouds.texture=moved/cloud.png"}, {.folder = folder / ""})
            .fingerprint() == fingerprint);
  CHECK(load_preset(sky, {"seed=1"}).fingerprint() != fingerprint);
  folder.write("lib/cloud.png", "other pixels");
  CHECK(preset.fingerprint() != fingerprint);

  folder.write("lib/base.json", replaced(base, "900", "-1"));
  CHECK_THAT(refusal_of([&] { load_preset(sky); }),
             mentions("lib/base.json:5: layers[1].altitude_m"));
  folder.write("lib/base.json", R"({ "extends": "../sky.json" })");
  CHECK_THAT(refusal_of([&] { load_preset(sky); }), mentions("extends itself"));
}

TEST_CASE("--set changes, adds and removes, and a new form replaces the old") {
  const Sky sky = parse_preset(base, {"sun.direction=[0,1e-300,0]", "layers.clouds.coverage=.5",
                                      "layers[0].zenith=#ff0000", "layers.1.altitude_m=null",
                                      "camera.position_m=[1,2,3]", "camera.position_m.1=7",
                                      "display.tonemap=agx", "display.exposure=12"})
                      .at(0);
  CHECK(sky.scene.sun_direction == dvec3(0, 1, 0));
  CHECK(sky.scene.camera_m == dvec3(1, 7, 3));
  CHECK(sky.scene.exposure_ev100 == 12);
  CHECK(sky.display.tonemap == Tonemap::agx);
  CHECK(field_of<Color>(*sky.layers[0], "zenith") == Color(1, 0, 0));
  CHECK(field_of<double>(*sky.layers[1], "coverage") == 0.5);
  CHECK(field_of<double>(*sky.layers[1], "altitude_m") ==
        field_of<double>(*find_layer_type("cloud_plane")->create(), "altitude_m"));
  CHECK(layer_names(
            parse_preset(base, {"layers.a.type=sun", R"(layers.b={"type":"moon","before":"a"})",
                                "layers.clouds=null"})) == Names{"gradient", "b", "a"});

  const Names by_date{"sun.utc=2025-03-20T12:07Z", "sun.latitude_deg=0", "sun.longitude_deg=0"};
  CHECK(is_near(parse_preset(base, by_date).at(0).scene.sun_direction, {0, 1, 0}, 0.005));

  CHECK(
      refusal(base, {"layers.cloud.coverage=1", "sun", "seed=[", "sun.elevation_deg=91"}) ==
      R"(--set layers.cloud.coverage=1: no layer has the name or index "cloud". Did you mean "clouds"?
--set sun: expected PATH=VALUE, such as sun.elevation_deg=5.
--set seed=[:1: unexpected end of input; expected '[', '{', or a literal. The file is cut short, or a bracket is not closed.
--set sun.elevation_deg=91: 91 is out of range. Use a value from -90 to 90.)");
  for (const char* wrong : {"layers.2.opacity=1", "camera.position_m.1=7", "extends=day",
                            "seed.x=1", "seed=nan", "seed="}) {
    CHECK_THAT(refusal(base, {wrong}), mentions("--set "s + wrong));
  }
}

TEST_CASE("the three forms of a camera agree") {
  const auto axes = [](const Names& sets) {
    return parse_preset(base, sets).at(0).camera.view({1, 1}).axes;
  };
  const dmat3 east{{0, 0, 1}, {0, -1, 0}, {1, 0, 0}};  // right, down, centre
  const dmat3 down{{1, 0, 0}, {0, 0, 1}, {0, -1, 0}};
  // Stood upright by a quarter turn about east, a phone looks north; then it turns right.
  for (const auto& [set, expected] :
       std::vector<std::pair<std::string, dmat3>>{{"camera.yaw_deg=90", east},
                                                  {"camera.rotation=[0,-3,0,3]", east},
                                                  {"camera.device_rotation=[1,-1,-1,1]", east},
                                                  {"camera.pitch_deg=-90", down},
                                                  {"camera.device_rotation=[0,0,0,1]", down}}) {
    INFO(set);
    const dmat3 actual = axes({"camera.rotation=[1,2,3,4]", set});
    CHECK((is_near(actual[0], expected[0]) && is_near(actual[1], expected[1]) &&
           is_near(actual[2], expected[2])));
  }
}

TEST_CASE("a picture or a folder stands for one image layer") {
  const Workspace folder;
  CHECK_THAT(refusal_of([&] { load_preset(folder.write("sky.WEBP", "RIFF")); }),
             mentions("Convert it"));
  const fs::path picture = folder / "missing.png";
  CHECK_THAT(refusal_of([&] { load_preset(picture); }), mentions("no such file"));
  CHECK_THAT(refusal_of([] { load_preset("day", {}, {.from_target = "unity"}); }),
             mentions("--from"));
  REQUIRE(folder.skybake("bake day -o day --size 4 --only gradient").status == 0);
  const Sky faces =
      load_preset("./day", {}, {.from_target = "opengl", .folder = folder / ""}).at(0);
  REQUIRE(faces.layers.size() == 1);
  CHECK(faces.layers[0]->type->name == "image");
  CHECK(load_preset(folder / "day").input_files().size() == 7);
  CHECK(load_preset("day", {}, {.folder = folder / ""}).input_files().empty());
}

TEST_CASE("every built-in is listed with a description, and its text is a preset to start from") {
  const Workspace folder;
  const std::string listing = "\n" + folder.skybake("presets").out;
  for (const std::string& name : builtin_preset_names()) {
    const Preset preset = load_preset(name);
    CHECK_FALSE(preset.description().empty());
    CHECK_THAT(listing, mentions("\n" + name + " ") && mentions(preset.description() + "\n"));
  }
  CHECK(parse_preset(folder.skybake("presets day").out).fingerprint() ==
        load_preset("day").fingerprint());
  CHECK(folder.skybake("presets dai").status == 2);

  folder.write("bad.json", "{}");
  const Outcome outcome = folder.skybake("validate bad.json day nothing.json");
  CHECK(outcome.status == 2);
  CHECK(outcome.out == "day: valid\n");
  CHECK_THAT(outcome.err, mentions("bad.json:1") && mentions("nothing.json: no such file"));
}

}  // namespace
}  // namespace skybake::test
