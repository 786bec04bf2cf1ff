#include <fmt/format.h>

#include "image/codec.hpp"
#include "layers/image/face_names.hpp"
#include "support/random.hpp"
#include "tests/bake/baking.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/paths.hpp"
#include "tests/support/sky.hpp"
#include "tests/support/workspace.hpp"
#include "view/targets.hpp"

namespace skybake::test {
namespace {

using Names = std::array<const char*, 6>;
constexpr Names axis_names{"px", "nx", "py", "ny", "pz", "nz"};
constexpr Names word_names{"right", "left", "top", "bottom", "front", "back"};

/// A float picture of a view, from a formula.
Image picture_of(const View& view, const std::function<Color(const dvec3&)>& radiance) {
  Image image(view.size.x, view.size.y, 3, SampleType::f32);
  for (int i = 0; i < view.size.x * view.size.y; ++i) {
    const Color color =
        radiance(direction_through(view, dvec2(ivec2(i % view.size.x, i / view.size.x)) + 0.5));
    for (int c = 0; c < 3; ++c) image.samples<float>()[3 * i + c] = float(color[c]);
  }
  return image;
}

Color direction_color(const dvec3& direction) { return 0.5 + glm::asin(direction) / pi; }

Bytes exr(const Image& image) { return encode_image(image, ImageFormat::exr, 32); }
Bytes png(const Image& image) { return encode_image(image, ImageFormat::png, 8); }

Cube imported(const fs::path& path, int side_px, const std::string& from = "") {
  OutputRequest request = bake_request(side_px);
  request.depth = 32;
  return bake(load_preset(path, {}, {from}), request).cube();
}

/// How far from its place the direction sky arrives, at worst.
double error_deg(const fs::path& path, const std::string& from = "") {
  double worst = 0;
  for_each_texel(imported(path, 12, from), [&](const dvec3& direction, double, const Color& color) {
    worst = std::max(worst, degrees_between(direction, direction_shown(color)));
  });
  return worst;
}

void write_faces(const Workspace& here, const Names& names, const FaceSet& faces,
                 const std::string& prefix = "sky/") {
  for (std::size_t i = 0; i < 6; ++i) {
    here.write(prefix + names[i] + ".exr", exr(picture_of(faces[i].view(32), direction_color)));
  }
}

std::string image_layer(const fs::path& path, const std::string& more = "") {
  return fmt::format(R"({{"type": "image", "path": "{}"{}}})", path.string(), more);
}
std::string preset_of(const std::string& layers) { return R"({"layers": [)" + layers + "]}"; }

}  // namespace

TEST_CASE("export then import gives the same sky back, for every target and layout") {
  for (const Target& target : targets()) {
    for (const std::string layout :
         {"", "faces", "cross", "vcross", "strip", "vstrip", "3x2", "2x3", "equirect"}) {
      CAPTURE(target.name, layout);
      OutputRequest request = bake_request(24, layout.empty() ? "" : "exr");
      request.target = target.name;
      request.layout = layout;
      const Workspace here;
      for (const auto& [name, content] : bake(direction_sky(), request).files)
        here.write(name, content);
      CHECK(error_deg(here / "out", target.name) < (layout.empty() ? 3 : 1));
    }
  }
}

TEST_CASE("--from goes before a manifest, and a manifest before the viewer's convention") {
  const Workspace here;
  here.write("d.json", read_file(source_dir() / "tests/bake/direction.json"));
  REQUIRE(here.shell("skybake bake d.json --size 24 -o raw && skybake bake d.json --size 24 -o "
                     "south.exr --target godot &&"
                     "skybake bake d.json --size 24 -o 'f2_##.png' --frames 1 --target babylon &&"
                     "skybake bake d.json --size 24 -o mixed --target unreal --format png &&"
                     "skybake bake d.json --size 24 -o mixed --target minecraft &&"
                     "cp south.exr raw/unlisted.exr")
              .status == 0);
  for (const char* listed : {"raw", "south.exr", "f2_00.png", "mixed", "mixed/sky1.png"}) {
    CAPTURE(listed);
    CHECK(error_deg(here / listed) < 2);
  }
  CHECK(error_deg(here / "raw", "threejs") > 90);
  CHECK(error_deg(here / "raw/unlisted.exr") > 80);
  fs::remove(here / "raw/skybake-manifest.json");
  CHECK(error_deg(here / "raw") > 90);
  CHECK(error_deg(here / "raw", "opengl") < 2);
  write_faces(here, axis_names, flip_z_faces());
  CHECK(error_deg(here / "sky") < 1);
}

TEST_CASE("the usual face names are recognised, in any case and with any prefix") {
  const Names names = GENERATE(
      Names{"PosX", "NegX", "PosY", "NegY", "PosZ", "NegZ"},
      Names{"_px", "_nx", "_py", "_ny", "_pz", "_nz"},
      Names{"a_pos_x_2k", "a_neg_x_2k", "a_pos_y_2k", "a_neg_y_2k", "a_pos_z_2k", "a_neg_z_2k"},
      Names{"2_Left+X", "3_Right-X", "4_Up+Y", "5_Down-Y", "0_Front+Z", "1_Back-Z"},
      Names{"left_px", "right_nx", "up_py", "down_ny", "front_pz", "back_nz"},
      Names{"b_right1", "b_left2", "b_top3", "b_bottom4", "b_front5", "b_back6"},
      Names{"SkyRight", "SkyLeft", "SkyUp", "SkyDown", "SkyFront", "SkyBack"},
      Names{"desert_rt", "desert_lf", "desert_up", "desert_dn", "desert_bk", "desert_ft"},
      Names{"lakeRT", "lakeLF", "lakeUP", "lakeDN", "lakeBK", "lakeFT"},
      Names{"east", "west", "up", "down", "north", "south"});
  std::vector<fs::path> faces;
  for (const std::string name : names) faces.emplace_back(name + ".JPG");
  std::vector<fs::path> folder(faces.rbegin(), faces.rend());
  folder.insert(folder.end(), {"preview.jpg", "setup.png"});
  CHECK(name_faces(folder, "sky").files == faces);
}

TEST_CASE("faces named by words take the arrangement whose edges join, and say which") {
  Random random(2);
  for (int trial = 0; trial < 12; ++trial) {
    FaceSet faces = flip_z_faces();
    if (trial % 2 == 1) std::swap(faces[0], faces[1]);
    if (trial % 3 == 1) std::swap(faces[0], faces[5]);
    for (dmat3* cap : {&faces[2].axes, &faces[3].axes}) {
      for (unsigned turns = random.next_bits() % 4; turns > 0; --turns)
        *cap = {(*cap)[1], -(*cap)[0], (*cap)[2]};
      if (trial > 8) (*cap)[0] *= -1;
    }
    const Workspace here;
    write_faces(here, word_names, faces);
    CAPTURE(trial);
    CHECK(error_deg(here / "sky") < 1);
    if (trial == 3)
      CHECK_THAT(here.skybake("bake sky -o a.png --size 4").err,
                 mentions("front.exr north, left.exr east"));
  }
}

TEST_CASE("a sky with nothing to join by keeps the usual arrangement") {
  const Workspace here;
  for (std::size_t i = 0; i < 6; ++i) {
    const dvec3 centre = flip_z_faces()[i].axes[2];
    here.write(fmt::format("sky/{}.exr", word_names[i]),
               exr(picture_of(flip_z_faces()[i].view(9), [&](const dvec3& direction) {
                 return glm::dot(direction, centre) > 0.8 ? direction_color(centre) : Color(0.5);
               })));
  }
  const Cube cube = imported(here / "sky", 9);
  for (int face = 0; face < 6; ++face) {
    CHECK(degrees_between(direction_shown(texel_color(cube, {4, 4, face})),
                          texel_vector({4, 4, face}, 9)) < 1);
  }
}

TEST_CASE("other tools' grids are told by their edges, and what empty cells hold is ignored") {
  Layout grid = layout_named(GENERATE("cross", "vcross", "3x2"));
  if (GENERATE(false, true)) {
    if (grid.name == "3x2") grid = layout_for(target_named("minecraft"), "3x2");
    grid.cells[5].is_turned = false;
    for (Cell& cell : grid.cells)
      cell.at.x = grid.name == "cross" ? (cell.at.x + 1) % 4 : cell.at.x;
  }
  Image sheet(32 * grid.extent.x, 32 * grid.extent.y, 3, SampleType::f32);
  std::ranges::fill(sheet.samples<float>(), 1000);
  for (std::size_t i = 0; i < 6; ++i) {
    const Image face = picture_of(faces_in_grid(flip_z_faces(), grid)[i].view(32), direction_color);
    const ivec2 at = 32 * grid.cells[i].at;
    for (int y = 0; y < 32; ++y)
      std::copy_n(face.pixel<float>(0, y), 3 * 32, sheet.pixel<float>(at.x, at.y + y));
  }
  CHECK(error_deg(Workspace().write("sky.exr", exr(sheet))) < 1);
}

TEST_CASE("six paths of unequal sizes join without a seam") {
  const Workspace here;
  std::string paths;
  for (int i = 0; i < 6; ++i) {
    const View view = flip_z_faces()[i].view(i == 3 ? 20 : 32);
    Image face = picture_of(view, direction_color);
    if (i == 4) {  // One row short.
      Image cropped(32, 31, 3, SampleType::f32);
      std::copy_n(face.samples<float>().begin(), 32 * 31 * 3, cropped.samples<float>().begin());
      face = cropped;
    }
    paths += fmt::format(R"({}"{}")", i > 0 ? "," : "",
                         here.write(fmt::format("{}.exr", 5 - i), exr(face)).string());
  }
  CHECK(error_deg(
            here.write("p.json", preset_of(R"({"type": "image", "path": [)" + paths + "]}"))) < 3);
}

TEST_CASE("a picture on the view's own grid comes through code for code") {
  const View view = GENERATE(panorama_view({128, 64}, 90), flip_z_faces()[2].view(64));
  Image noise(view.size.x, view.size.y, 3, SampleType::u8);
  Random random(3);
  for (std::uint8_t& code : noise.samples<std::uint8_t>()) code = std::uint8_t(random.next_bits());
  const Workspace here;
  for (const char* name : axis_names) here.write(fmt::format("sky/{}.png", name), png(noise));
  const fs::path path = here / (view.projection == Projection::equirect ? "sky/px.png" : "sky");
  CHECK(largest_difference(
            render(preset_of(image_layer(path)), {.view = view, .type = SampleType::u8}), noise) ==
        0);
}

TEST_CASE("shrinking keeps the energy of a sun that fills one texel") {
  Random random(4);
  for (int trial = 0; trial < 10; ++trial) {
    const Workspace here;
    double energy = 0;
    if (trial % 2 == 0) {
      Image panorama(256, 128, 3, SampleType::f32);
      const int row = 10 + int(random.next_bits() % 108);
      panorama.pixel<float>(trial == 0 ? 0 : int(random.next_bits() % 256), row)[0] = 1e5F;
      energy = 1e5 * 2 * pi / 256 * (std::cos(pi * row / 128) - std::cos(pi * (row + 1) / 128));
      here.write("sky/p.exr", exr(panorama));
    } else {
      const ivec2 texel(trial == 1 ? 0 : random.next_bits() % 75, random.next_bits() % 75);
      for (int i = 0; i < 6; ++i) {
        Image face(75, 75, 3, SampleType::f32);
        if (i == trial % 6) face.pixel<float>(texel.x, texel.y)[0] = 1e5F;
        here.write(fmt::format("sky/{}.exr", axis_names[i]), exr(face));
      }
      energy = 1e5 * exact_solid_angle(texel, 75);
    }
    for (const int side : {16, 41, 64, 100}) {
      CAPTURE(trial, side);
      CHECK(total_energy(imported(here / "sky", side)).r == Approx(energy).epsilon(0.04));
    }
  }
}

TEST_CASE("shrinking a fine pattern gives its mean in linear light") {
  Image checks(1024, 512, 3, SampleType::u8);
  for (int i = 0; i < 1024 * 512; ++i)
    std::fill_n(&checks.samples<std::uint8_t>()[std::size_t(3) * i], 3, (i + i / 1024) % 2 * 255);
  double worst = 0;
  for_each_texel(imported(Workspace().write("p.png", png(checks)), 23),
                 [&](const dvec3&, double, const Color& color) {
                   worst = std::max(worst, std::abs(color.g - 0.5));
                 });
  CHECK(worst < 0.03);
}

TEST_CASE("enlarging shows no seam at a panorama's ends and poles, or at a cube's corner") {
  const Workspace here;
  Random random(5);
  const auto noise = [&](const dvec3&) { return Color(random.uniform()); };
  here.write("p.exr", exr(picture_of(panorama_view({16, 8}, 90), noise)));
  for (const char* name : axis_names)
    here.write(fmt::format("sky/{}.exr", name), exr(picture_of(raw_faces()[0].view(4), noise)));
  for (const auto& [path, azimuth_deg, elevation_deg] :
       {std::tuple{"p.exr", 270.0, 0.0}, {"p.exr", 0, 90}, {"p.exr", 0, -90}, {"sky", 45, 35.26}}) {
    const Image view = render(preset_of(image_layer(here / path)),
                              {looking(azimuth_deg, elevation_deg, 10, {65, 65})});
    double largest_step = 0;
    for_each_pixel(view, [&](int x, int y, const dvec4& pixel) {
      largest_step =
          std::max({largest_step, std::abs(pixel.r - pixel_at(view, std::max(x - 1, 0), y).r),
                    std::abs(pixel.r - pixel_at(view, x, std::max(y - 1, 0)).r)});
    });
    CAPTURE(path, elevation_deg);
    CHECK(largest_step < 0.04);
  }
}

TEST_CASE("alpha shows the layers behind, and hidden colour leaves no fringe") {
  const Workspace here;
  Image half(8, 4, 4, SampleType::u8);
  for (int i = 0; i < 32; ++i) {
    const std::array<std::uint8_t, 4> texel = i < 16 ? std::array<std::uint8_t, 4>{255, 0, 0, 0}
                                                     : std::array<std::uint8_t, 4>{0, 255, 0, 255};
    std::ranges::copy(texel, half.pixel<std::uint8_t>(i % 8, i / 8));
  }
  for (std::size_t i = 0; i < 6; ++i) {
    here.write(
        fmt::format("sky/{}.exr", axis_names[i]),
        exr(picture_of(raw_faces()[i].view(2), [](const dvec3&) { return Color(0, 0, 0.25); })));
  }
  const Image view =
      render(preset_of(image_layer(here / "sky", R"(, "name": "back", "intensity": 4)") + "," +
                       image_layer(here.write("half.png", png(half)))),
             {looking(0, 0, 90, {3, 31})});
  CHECK(pixel_at(view, 1, 0).b == Approx(1));
  CHECK(pixel_at(view, 1, 30).g == Approx(1));
  for_each_pixel(view, [](int, int, const dvec4& pixel) {
    CHECK(pixel.r == 0);
    CHECK(pixel.g + pixel.b == Approx(1).margin(1e-4));
  });
}

TEST_CASE("a picture turns with its layer, and its NaNs and negative values do not spread") {
  Image panorama = picture_of(panorama_view({64, 32}, 90), direction_color);
  const Workspace here;
  const dvec4 seen = pixel_at(render(preset_of(image_layer(here.write("p.exr", exr(panorama)),
                                                           R"(, "rotation_deg": [40, 0, 0])")),
                                     {looking(70, 20, 5, {1, 1})}),
                              0, 0);
  CHECK(degrees_between(direction_shown(seen), direction_at(30, 20)) < 0.2);
  std::ranges::fill(panorama.samples<float>(), 1);
  panorama.pixel<float>(9, 16)[0] = NAN;
  panorama.pixel<float>(9, 16)[1] = -1000;
  const Color energy = total_energy(imported(here.write("bad.exr", exr(panorama)), 4));
  CHECK(energy.r == Approx(4 * pi).epsilon(0.002));
  CHECK(energy.g == Approx(energy.r));
}

TEST_CASE("what is no whole sky is refused by name, and nothing is written") {
  const Workspace here;
  const auto refusal = [&](const std::string& input) {
    const Outcome outcome = here.skybake("bake " + input + " -o out --size 4");
    CHECK(outcome.status == 2);
    CHECK_FALSE(fs::exists(here / "out"));
    return outcome.err;
  };
  write_faces(here, axis_names, flip_z_faces());
  CHECK_THAT(refusal("sky/px.exr"), mentions("px.exr: 32x32") && mentions("give their folder"));
  here.write("sky/ny.exr", here.read("sky/ny.exr").substr(0, 900));
  CHECK_THAT(refusal("sky"), mentions("ny.exr: cannot read"));
  fs::remove(here / "sky/ny.exr");
  CHECK_THAT(refusal("sky"), mentions("no picture for the face ny"));
  write_faces(here, axis_names, flip_z_faces(), "two/a_");
  write_faces(here, axis_names, flip_z_faces(), "two/b_");
  CHECK_THAT(refusal("two"), mentions("a_px.exr and b_px.exr"));
  here.write(
      "huge.png",
      png(Image(2, 1, 3, SampleType::u8)).replace(16, 8, std::string("\0\0\x40\0\0\0\x20\0", 8)));
  CHECK_THAT(refusal("huge.png"), mentions("huge.png") && mentions("16384x8192"));
  here.write("p.json", preset_of(R"({"type": "image"})"));
  CHECK_THAT(refusal("p.json"), mentions("layers[0].path"));
}

}  // namespace skybake::test
