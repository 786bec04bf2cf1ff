#include "bake/preview.hpp"
#include "support/errors.hpp"
#include "support/random.hpp"
#include "tests/bake/baking.hpp"
#include "tests/support/catch.hpp"

namespace skybake::test {
namespace {

Preset layered(const std::vector<std::string>& sets = {}) {
  return parse_preset(R"({"sun": {"azimuth_deg": 44, "elevation_deg": 25}, "layers": [
      {"type": "gradient"}, {"type": "sun"}, {"type": "cloud_plane", "name": "clouds"}]})",
                      sets);
}

Image panorama(const std::vector<std::string>& only, const std::string& format) {
  OutputRequest request = bake_request(32, format);
  request.layout = "equirect";
  request.only = only;
  return bake(layered(), request).picture("out/sky." + format);
}

void for_each_pixel(const Image& picture, const std::function<void(ivec2)>& visit) {
  for (int y = 0; y < picture.height(); ++y) {
    for (int x = 0; x < picture.width(); ++x) visit({x, y});
  }
}

}  // namespace

TEST_CASE("all twelve edges join, with the sun's glow beside an edge or on a corner") {
  const std::string sun = GENERATE("sun.direction=[1, 0.4, -0.96]", "sun.direction=[1, 1, 1]");
  Cube cube = bake(layered({sun}), bake_request(96)).cube();
  CHECK(worst_seam(cube) <= 1.5);
  std::swap(cube[0], cube[1]);
  CHECK(worst_seam(cube) > 1.5);
}

TEST_CASE("the edges of a container's mips join") {
  OutputRequest request = bake_request(64, GENERATE("ktx2", "dds"));
  request.depth = GENERATE(8, 16);
  const Baked baked = bake(direction_sky(), request);
  const Bytes& file = baked.files.begin()->second;
  for (int level = 0; level < 6; ++level) {
    CAPTURE(request.format, request.depth, level);
    const Cube cube = decode_cube(file, "", level);
    CHECK(worst_seam(cube) <= 1.5);
    CHECK(total_energy(cube).g == Approx(2 * pi).epsilon(0.01));
  }
  CHECK(decode_cube(file, "", 6)[0].width() == 1);
}

TEST_CASE("a container's header holds the words of its specification") {
  const auto words = [](const std::string& target, int depth, std::size_t from, std::size_t count) {
    OutputRequest request = bake_request(4, "");
    request.target = target;
    request.depth = depth;
    std::vector<std::uint32_t> found(count);
    bake(direction_sky(), request)
        .files.begin()
        ->second.copy(reinterpret_cast<char*>(found.data()), 4 * count, from);
    return found;
  };
  using Words = std::vector<std::uint32_t>;
  CHECK(words("vulkan", 16, 12, 11) == Words{97, 2, 4, 4, 0, 0, 6, 3, 2, 152, 92});
  CHECK(words("vulkan", 16, 152, 11) ==
        Words{92, 0, 0x00580002, 0x00010101, 0, 8, 0, 0xC00F0000, 0, 0xBF800000, 0x3F800000});
  CHECK(words("vulkan", 8, 164, 4) == Words{0x00020101, 0, 4, 0});
  CHECK(words("vulkan", 8, 228, 4) == Words{0x1F070018, 0, 0, 255});
  CHECK(words("directx", 16, 4, 7) == Words{124, 0x2100F, 4, 4, 32, 0, 3});
  CHECK(words("directx", 8, 108, 10) == Words{0x401008, 0xFE00, 0, 0, 0, 29, 3, 4, 1, 0});
  CHECK(words("unreal", 0, 76, 8) == Words{32, 0x41, 0, 32, 0xFF0000, 0xFF00, 0xFF, 0xFF000000});
}

TEST_CASE("a damaged container is read or refused by name, and a short one is refused") {
  const Bytes file =
      bake(direction_sky(), bake_request(4, GENERATE("ktx2", "dds"))).files.begin()->second;
  for (std::size_t size = 0; size < file.size(); size += 3) {
    REQUIRE_THROWS_WITH(decode_cube(file.substr(0, size), "short"), mentions("short: cannot read"));
  }
  Random random(5);
  for (int i = 0; i < 2000; ++i) {
    Bytes damaged = file;
    damaged[random.next_bits() % 260] = char(random.next_bits());
    try {
      const Cube cube = decode_cube(damaged, "damaged");
      REQUIRE(cube[5].width() == 4);
    } catch (const InputError& error) {
      REQUIRE_THAT(error.what(), mentions("damaged: cannot read"));
    }
  }
}

TEST_CASE("layers baked apart stack back to the whole") {
  const std::string format = GENERATE("exr", "png");
  const Image whole = panorama({}, format);
  const Image back = panorama({"gradient", "sun"}, format);
  const Image clouds = panorama({"clouds"}, format);
  REQUIRE(whole.channels() == 3);
  double worst = 0;
  double cover = 0;
  for_each_pixel(whole, [&](ivec2 at) {
    const dvec4 front = linear_pixel(clouds, at);
    const Color behind = linear_pixel(back, at);
    const Color expected = linear_pixel(whole, at);
    cover += front.a / (whole.width() * whole.height());
    // Bytes clip the sun, so a cloud in front of it cannot be taken apart.
    if (format == "png" && brightest_channel(behind) > 0.99) return;
    const Color stacked = Color(front) + (1 - front.a) * behind;
    worst = std::max(worst, brightest_channel(glm::abs(stacked - expected) / (expected + 0.1)));
  });
  CHECK(worst < (format == "exr" ? 0.003 : 0.03));
  CHECK(cover == Approx(0.25).margin(0.2));
}

TEST_CASE("clear pixels take the colour of the clouds, so filtering leaves no dark fringe") {
  OutputRequest request = bake_request(32, "png");
  request.only = {"clouds"};
  const Image top = bake(layered(), request).picture("out/py.png");
  int darkest_shown = 255;
  int darkest_clear = 256;
  for_each_pixel(top, [&](ivec2 at) {
    const auto* pixel = top.pixel<std::uint8_t>(at.x, at.y);
    int& darkest = pixel[3] > 0 ? darkest_shown : darkest_clear;
    darkest = std::min<int>(darkest, pixel[1]);
  });
  CHECK(darkest_shown > 100);
  CHECK(darkest_clear >= darkest_shown);
  CHECK(darkest_clear < 256);
}

TEST_CASE("a tile of a cloud plane wraps both ways") {
  constexpr int side = 256;
  OutputRequest request = bake_request(side);
  request.layout = "tile";
  const Image tile = bake(layered(), request).picture("out/tile.exr");
  REQUIRE(tile.channels() == 4);
  for (const ivec2 across : {ivec2(1, 0), ivec2(0, 1)}) {
    const auto step = [&](int from, int to) {
      double sum = 0;
      for (int i = 0; i < side; ++i) {
        const ivec2 along = (1 - across) * i;
        sum += glm::distance(linear_pixel(tile, along + across * from),
                             linear_pixel(tile, along + across * to));
      }
      return sum;
    };
    CHECK(step(side - 1, 0) < 0.75 * (step(0, 1) + step(side - 2, side - 1)));
    CHECK(step(side / 2, 0) > 2 * step(side - 1, 0));
  }
}

TEST_CASE("--no-sun leaves out the disc and keeps its light") {
  OutputRequest request = bake_request(32);
  request.no_sun = true;
  const Preset preset = layered({"layers.sun.color=[1, 0.2, 0.1]"});
  const Baked without = bake(preset, request);
  request.no_sun = false;
  request.only = {"gradient", "clouds"};
  CHECK(total_energy(without.cube()) == total_energy(bake(preset, request).cube()));
  const Baked with = bake(preset, bake_request(32));
  CHECK(total_energy(without.cube()).r < total_energy(with.cube()).r);
  CHECK(without.manifest.at("/sun/intensity") == with.manifest.at("/sun/intensity"));
}

TEST_CASE("a stop of exposure doubles every float format, and the manifest's light") {
  const OutputRequest request = bake_request(32, GENERATE("exr", "hdr", "ktx2", "dds"));
  const Baked plain = bake(layered(), request);
  const Baked bright = bake(layered({"display.exposure_ev=1"}), request);
  CHECK(total_energy(bright.cube()).g == Approx(2 * total_energy(plain.cube()).g).epsilon(1e-4));
  for (const char* const number : {"/exposure_scale", "/sun/intensity"}) {
    CHECK(bright.manifest.at(number) == Approx(2 * plain.manifest.at(number)));
  }
}

TEST_CASE("the physical sun holds the manifest's energy at any size, in every float format") {
  // Three stops take the sun past the end of half floats. It stands on a corner of the cube.
  const Preset preset = parse_preset(R"({"sun": {"azimuth_deg": 45, "elevation_deg": 35},
      "display": {"exposure_ev": 3}, "layers": [{"type": "atmosphere"}, {"type": "sun", "glow": 0}]})");
  using Case = std::pair<const char*, int>;
  const Case each =
      GENERATE(values<Case>({{"exr", 64}, {"hdr", 64}, {"ktx2", 64}, {"exr", 400}, {"dds", 400}}));
  CAPTURE(each.first, each.second);
  OutputRequest request = bake_request(each.second, each.first);
  request.only = {"sun"};
  const Baked baked = bake(preset, request);
  const Color expected = baked.manifest.at("/sun/intensity") * baked.vector("/sun/color");
  CHECK(brightest_channel(glm::abs(total_energy(baked.cube()) / expected - 1.0)) < 0.015);
}

TEST_CASE("in nits, the sun sums to the manifest's illuminance whatever its radius") {
  OutputRequest request = bake_request(64);
  request.only = {"sun"};
  request.in_nits = true;
  const Baked baked =
      bake(parse_preset(R"({"layers": [{"type": "atmosphere"}, {"type": "sun", "glow": 0}]})",
                        {GENERATE("layers.sun.radius_deg=0.27", "layers.sun.radius_deg=5")}),
           request);
  const double lux = baked.manifest.at("/sun/illuminance_lux");
  CHECK(luminance(total_energy(baked.cube())) == Approx(lux).epsilon(0.015));
  CHECK(lux == Approx(85000).epsilon(0.3));
  CHECK(baked.manifest.at("/exposure_scale") == Approx(1));
}

TEST_CASE("an open shutter gives the mean of its skies, in every cell") {
  OutputRequest request = bake_request(16, GENERATE("exr", "png"));
  request.layout = "vcross";
  const Preset preset = layered({"layers.sun.intensity=0", "layers.clouds.wind_mps=500"});
  const auto at = [&](const std::vector<double>& times_s) {
    return bake(preset, request, times_s).picture("out/sky." + request.format);
  };
  const Image early = at({0});
  const Image late = at({4});
  const Image mean = at({0, 4});
  double worst = 0;
  double change = 0;
  for_each_pixel(mean, [&](ivec2 pixel) {
    const dvec4 sum = linear_pixel(early, pixel) + linear_pixel(late, pixel);
    worst = std::max(worst, glm::distance(linear_pixel(mean, pixel), sum / 2.0));
    change = std::max(change, glm::distance(linear_pixel(early, pixel), linear_pixel(late, pixel)));
  });
  CHECK(worst < 0.02);
  CHECK(change > 0.3);
}

TEST_CASE("flags that cannot be met are refused before any work, with the cause") {
  const Sky sky = layered().at(0);
  const auto refused = [&](OutputRequest request, const std::string& cause,
                           OutputKind kind = OutputKind::bake) {
    request.kind = kind;
    if (request.output.empty()) request.output = "out";
    CHECK_THROWS_WITH(Output(request, sky), mentions(cause));
  };
  refused({.target = "unty"}, "unity");
  refused({.layout = "cros"}, "cross");
  refused({.format = "webp"}, "There is no format \"webp\"");
  refused({.output = "sky.webp"}, "must be one of png, jpg, tga, hdr, exr, ktx2, dds");
  refused({.output = "sky.png", .format = "exr"}, "disagrees with the extension");
  refused({.output = "sky.png", .layout = "faces"}, "Give -o a folder");
  refused({.output = "sky.ktx2", .layout = "cross"}, "holds the six faces");
  refused({.output = "sky.ktx2"}, "Use `skybake bake`", OutputKind::frame);
  refused({.output = "sky"}, "the extension picks the format", OutputKind::frame);
  refused({.size = {16385, 0}}, "a side must be 1 to 16384");
  refused({.size = {2000000000, 0}, .layout = "strip"}, "12000000000x2000000000");
  refused({.size = {64, 32}}, "--size N");
  refused({.format = "jpg", .depth = 16}, "jpg takes 8");
  refused({.format = "png", .in_nits = true}, "needs a float format");
  refused({.format = "ktx2", .in_nits = true}, "half floats");
  refused({.format = "exr", .depth = 16, .in_nits = true}, "half floats");
  refused({.in_nits = true}, "needs an atmosphere");
  refused({.only = {"cloud"}}, "clouds");
  refused({.format = "jpg", .only = {"clouds"}}, "alpha");
  refused({.layout = "tile", .only = {"sun"}}, "one of: clouds");
  refused({.layout = "tile", .ibl = true}, "whole sky");
}

TEST_CASE("a single file's extension implies its target, and its companions lie beside it") {
  const Sky sky = layered().at(0);
  const Output output(
      {.kind = OutputKind::bake, .output = "art/dusk.KTX2", .ibl = true, .preview = true}, sky);
  CHECK(output.files() == std::vector<fs::path>{"art/dusk.KTX2", "art/dusk_ibl/specular.ktx2",
                                                "art/dusk_ibl/irradiance.ktx2",
                                                "art/dusk_preview.js"});
  CHECK_FALSE(output.is_folder());
  CHECK(Output({.kind = OutputKind::bake, .output = "dusk.v2"}, sky).is_folder());
  OutputRequest request = bake_request(8, "");
  request.target = "";
  request.output = "sky.dds";
  const Cube cube = bake(direction_sky(), request).cube();
  CHECK(direction_shown(texel_color(cube, {4, 4, 4})).z < -0.9);
}

TEST_CASE("a file's name stays text in the preview page") {
  const std::vector<fs::path> scripts{"a \"b\"</script>#é/preview.js"};
  CHECK_THAT(preview_page(scripts, 24),
             mentions("\"a%20%22b%22%3C/script%3E%23%C3%A9/preview.js\""));
}

}  // namespace skybake::test
