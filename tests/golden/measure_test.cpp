#include "golden/measure.hpp"

#include <functional>

#include "golden/seams.hpp"
#include "preset/preset.hpp"
#include "render/renderer.hpp"
#include "support/random.hpp"
#include "support/text.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/gpu.hpp"

namespace skybake {
namespace {

constexpr ivec2 size(320, 180);
using Sets = std::vector<std::string>;

const char* const day =
    R"({"sun": {"azimuth_deg": 20, "elevation_deg": 30}, "camera": {"pitch_deg": 20},
    "layers": [{"type": "gradient"}, {"type": "sun"}, {"type": "cloud_plane"}]})";
const char* const night =
    R"({"sun": {"azimuth_deg": 0, "elevation_deg": -40}, "camera": {"pitch_deg": 20},
    "layers": [{"type": "gradient", "horizon": "#0a0d16", "zenith": "#000103", "ground": "#000000"},
               {"type": "stars", "milky_way": 0}]})";

Image draw(const char* preset, SampleType type, const Sets& sets = {}) {
  static auto* const renderer = new Renderer(test::gpu());
  const Sky sky = parse_preset(preset, sets).at(0);
  const View view = sky.camera.view(size);
  renderer->prepare(sky, {}, {&view, 1});
  Image image(size.x, size.y, 3, type);
  renderer->draw(view, image);
  return image;
}

/// An 8-bit picture from a code for each sample, which is rounded down and clipped.
Image codes(const std::function<double(int x, int y, int c)>& code_at, ivec2 extent = size,
            int channels = 3) {
  Image image(extent.x, extent.y, channels, SampleType::u8);
  for (int i = 0; i < extent.x * extent.y * channels; ++i) {
    const double code = code_at(i / channels % extent.x, i / channels / extent.x, i % channels);
    image.samples<std::uint8_t>()[i] = std::uint8_t(std::clamp(code, 0.0, 255.0));
  }
  return image;
}

int at(const Image& image, int x, int y, int c) { return image.pixel<std::uint8_t>(x, y)[c]; }

/// Moves the chosen pixels toward mid grey, so that no change is lost to clipping.
Image moved(const Image& sky, int by, const std::function<bool(int x, int y)>& is_chosen) {
  return codes([&](int x, int y, int c) {
    return at(sky, x, y, c) + (!is_chosen(x, y) ? 0 : at(sky, x, y, c) < 100 ? by : -by);
  });
}

Image with_alpha(const Image& sky, const std::function<int(int x, int y)>& alpha_at) {
  return codes([&](int x, int y, int c) { return c < 3 ? at(sky, x, y, c) : alpha_at(x, y); }, size,
               4);
}

/// Empty if the pair passes. The verdict must not depend on which of the two is the golden.
std::string failures(const Image& one, const Image& other, const Tolerance& tolerance = {}) {
  const Verdict verdict = measure(one, other, tolerance);
  CHECK(measure(other, one, tolerance, Cores::one).passes() == verdict.passes());
  return join(verdict.failures(), "\n");
}

Image scaled(Image image, const std::function<float(int x, int y)>& gain_at) {
  for (int i = 0; i < size.x * size.y * 3; ++i)
    image.samples<float>()[i] *= gain_at(i / 3 % size.x, i / 3 / size.x);
  return image;
}

}  // namespace

TEST_CASE("what drivers and dithers do passes") {
  const char* const preset = GENERATE(day, night);
  const Image sky = draw(preset, SampleType::u8);
  const Image deep = draw(preset, SampleType::u16, {"display.dither=false"});
  const auto exact = [&](int x, int y, int c) {
    return deep.pixel<std::uint16_t>(x, y)[c] / 257.0;
  };
  CHECK(failures(sky, deep).empty());
  CHECK(failures(sky, draw(preset, SampleType::u8, {"display.dither=false"})).empty());

  for (int seed = 0; seed < 8; ++seed) {
    CAPTURE(preset, seed);
    Random random(seed);
    const Image white =
        codes([&](int x, int y, int c) { return exact(x, y, c) + random.uniform(); });
    CHECK(failures(sky, white).empty());
    CHECK(failures(sky, codes([&](int x, int y, int c) {
                     return exact(x, y, c) + random.uniform() + random.uniform() - 0.5;
                   }))
              .empty());
    // Even seeds always move a whole code, which is the strongest that such noise can be.
    const Image noisy = codes([&](int x, int y, int c) {
      return at(sky, x, y, c) +
             (seed % 2 == 0 ? 2 * int(random.next_bits() % 2) : int(random.next_bits() % 3)) - 1;
    });
    CHECK(failures(sky, moved(noisy, 25, [&](int, int) { return random.uniform() < 0.001; }))
              .empty());
  }
}

TEST_CASE("the same pixels stored another way are exactly the same") {
  const Image sky = draw(GENERATE(day, night), SampleType::u8);
  Image deep(size.x, size.y, 3, SampleType::u16);
  std::ranges::transform(sky.samples<std::uint8_t>(), deep.samples<std::uint16_t>().begin(),
                         [](int code) { return code * 257; });
  const Image opaque = with_alpha(sky, [](int, int) { return 255; });
  CHECK(failures(sky, deep, {.max = 0}).empty());
  CHECK(failures(opaque, deep, {.max = 0}).empty());
  deep.pixel<std::uint16_t>(7, 9)[1] ^= 1;
  CHECK_THAT(failures(sky, deep, {.max = 0}), mentions("max: green") && mentions("x 7, y 9"));
}

TEST_CASE("real changes fail, and say which rule and where") {
  const char* const preset = GENERATE(day, night);
  CAPTURE(preset);
  const Image sky = draw(preset, SampleType::u8);
  for (int channel = 0; channel < 3; ++channel) {
    CHECK_THAT(failures(sky, codes([&](int x, int y, int c) {
                          return at(sky, x, y, c) + (c == channel ? 2 : 0);
                        })),
               mentions(std::array{"mean: red", "mean: green", "mean: blue"}[channel]) &&
                   mentions("too high"));
  }
  CHECK_FALSE(
      failures(sky, codes([&](int x, int y, int c) { return at(sky, size.x - 1 - x, y, c); }))
          .empty());
  CHECK_FALSE(
      failures(sky, codes([&](int x, int y, int c) { return at(sky, std::max(x - 3, 0), y, c); }))
          .empty());
  CHECK_FALSE(
      failures(sky, codes([&](int x, int y, int c) { return at(sky, x, std::max(y - 3, 0), c); }))
          .empty());

  CHECK_THAT(failures(sky, moved(sky, 14, [](int x, int) { return x == 101; })),
             mentions("180 touching pixels") && mentions("x 101, y 0"));
  CHECK_THAT(failures(sky, moved(sky, 14, [](int, int y) { return y == size.y - 1; })),
             mentions("cluster_px"));
  CHECK_THAT(failures(sky, moved(sky, 14, [](int x, int y) { return x == y && x < 12; })),
             mentions("cluster_px"));
  const auto patch = [](int width, int height) {
    return [=](int x, int y) { return x >= 60 && x < 60 + width && y >= 28 && y < 28 + height; };
  };
  CHECK_THAT(failures(sky, moved(sky, 6, patch(40, 40))),
             mentions("patch:") && mentions("6 codes"));
  CHECK_THAT(failures(sky, moved(sky, 6, patch(8, 5))), mentions("40 touching pixels"));
  CHECK_THAT(failures(sky, moved(sky, 2, patch(40, 40))), mentions("patch:"));
  for (const int rounding : {0, 4}) {
    CHECK_THAT(failures(sky, codes([&](int x, int y, int c) {
                          return (at(sky, x, y, c) + rounding) & ~7;
                        })),
               mentions("noise:"));
  }
  CHECK_THAT(failures(sky, moved(sky, 60, patch(1, 1))),
             mentions("peak:") && mentions("x 60, y 28"));
  CHECK_THAT(failures(sky, moved(sky, 10, [](int x, int y) { return x % 8 + y % 8 == 0; })),
             mentions("outlier_percent:"));
  CHECK_THAT(failures(sky, with_alpha(sky, [](int, int) { return 254; })), mentions("mean: alpha"));
  CHECK_THAT(failures(sky, with_alpha(sky, [](int x, int y) { return x + y == 0 ? 0 : 255; })),
             mentions("peak:"));
  CHECK_THAT(failures(sky, Image(size.x, size.y - 1, 3, SampleType::u8)),
             mentions("size: expected 320x180 pixels, but found 320x179"));
  CHECK_THAT(failures(sky, draw(preset, SampleType::f32)), mentions("type:"));
}

TEST_CASE("an exposure that is off by 3% fails wherever 8 bits can show it") {
  const std::string stops = GENERATE("display.exposure_ev=0.0426", "display.exposure_ev=-0.0439");
  CHECK_THAT(failures(draw(day, SampleType::u8), draw(day, SampleType::u8, {stops})),
             mentions("mean:"));
  // Here that is a third of a code, which only the dither holds.
  Sets dark{"camera.pitch_deg=35", "layers.0.zenith=#080a12"};
  const Image before = draw(night, SampleType::u8, dark);
  dark.push_back(stops);
  CHECK_THAT(failures(before, draw(night, SampleType::u8, dark)), mentions("mean:"));
}

TEST_CASE("a sharp edge may move at a lone pixel, but no star may come or go") {
  const auto slope = [](int bump_y) {
    return codes([=](int x, int y, int) { return x > y + (y == bump_y ? 1 : 0) ? 220 : 20; });
  };
  CHECK(failures(slope(-1), slope(50)).empty());
  CHECK_FALSE(failures(slope(-1), slope(50), {.max = 100}).empty());

  const Image sky = draw(night, SampleType::u8);
  const auto brightest = std::ranges::max_element(sky.samples<std::uint8_t>());
  const int star = int(brightest - sky.samples<std::uint8_t>().begin()) / 3;
  const Image without = codes([&](int x, int y, int c) {
    return std::abs(x - star % size.x) < 3 && std::abs(y - star / size.x) < 3
               ? std::min(at(sky, x, y, c), 10)
               : at(sky, x, y, c);
  });
  CHECK_THAT(failures(sky, without), mentions("peak:"));
}

TEST_CASE("colour under full transparency counts only in an exact comparison") {
  const auto clear = [](int code) {
    return codes([=](int, int, int c) { return c < 3 ? code : 0; }, size, 4);
  };
  CHECK(failures(clear(0), clear(200)).empty());
  CHECK_FALSE(failures(clear(0), clear(200), {.max = 0}).empty());
}

TEST_CASE("floats are compared by relative error, so neither sun nor night hides a change") {
  const float level = GENERATE(1e-9F, 1.0F, 1e9F);
  const Image sky = scaled(draw(GENERATE(day, night), SampleType::f32),
                           [=](int x, int y) { return x < 8 && y < 8 ? 1e6F * level : level; });
  Random random(1);
  CHECK(failures(sky, scaled(sky, [&](int, int) { return float(random.uniform(0.992, 1.008)); }))
            .empty());
  CHECK_THAT(failures(sky, scaled(sky, [](int, int) { return 1.03F; })), mentions("mean:"));
  CHECK_THAT(failures(sky, scaled(sky, [](int x, int y) { return x < 8 && y < 8 ? 1.1F : 1; })),
             mentions("x 0, y 0"));
  CHECK_THAT(failures(sky, scaled(sky, [](int x, int y) { return x > 280 && y < 40 ? 1.03F : 1; })),
             mentions("patch:"));
  CHECK_THAT(failures(sky, scaled(sky, [](int x, int y) { return x == 99 && y == 50 ? 4.0F : 1; })),
             mentions("x 99, y 50"));
}

TEST_CASE("black pictures get a finite score") {
  const Image black(8, 8, 3, SampleType::f32);
  Image speck = black;
  CHECK(failures(black, black).empty());
  speck.samples<float>()[4] = 1e-20F;
  CHECK_THAT(failures(black, speck), mentions("64 codes (100%)"));
}

TEST_CASE("a NaN or an infinity in either picture fails at any tolerance, and is located") {
  const Image good(8, 8, 4, SampleType::f32);
  Image bad = good;
  bad.pixel<float>(5, 2)[GENERATE(0, 3)] = GENERATE(NAN, INFINITY, -INFINITY);
  CHECK_THAT(failures(good, bad, {.max = 255}),
             mentions("finite: the actual") && mentions("x 5, y 2"));
  CHECK_THAT(failures(bad, bad, {.max = 255}), mentions("finite: the expected"));
}

TEST_CASE("the seam rule finds each face that is turned, mirrored or tinted, in every grid") {
  constexpr int side = 32;
  for (const Layout& grid : layouts()) {
    if (grid.kind != Layout::Kind::grid) continue;
    const auto seam = [&](const FaceSet& drawn, int tinted = -1) {
      const FaceSet placed = faces_in_grid(drawn, grid);
      const Image cube = codes(
          [&](int x, int y, int c) {
            const auto i =
                std::ranges::find(grid.cells, ivec2(x, y) / side, &Cell::at) - grid.cells.begin();
            if (i == 6) return 0.0;
            const dvec2 in_face = (dvec2(x % side, y % side) + 0.5) / (side / 2.0) - 1.0;
            return 128 + 60 * glm::normalize(placed[i].axes * dvec3(in_face, 1))[c] +
                   (i == tinted ? 4 : 0);
          },
          grid.extent * side);
      return seam_finding(cube, raw_faces(), grid, Tolerance().seam);
    };
    CHECK_FALSE(seam(raw_faces()).fails());
    for (int i = 0; i < 6; ++i) {
      CAPTURE(grid.name, i);
      CHECK(seam(raw_faces(), i).fails());
      FaceSet faces = raw_faces();
      for (int axis : {0, 1}) {  // Mirrored, then turned by half.
        faces[i].axes[axis] *= -1;
        CHECK(seam(faces).fails());
        CHECK_THAT(seam(faces).message, mentions(faces[i].name));
      }
    }
  }
}

}  // namespace skybake
