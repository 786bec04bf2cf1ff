#include "tests/preset/random_preset.hpp"

#include <fmt/format.h>

#include <array>
#include <cstdlib>
#include <ctime>

#include "fields/read.hpp"
#include "preset/catalog.hpp"
#include "render/renderer.hpp"
#include "support/random.hpp"
#include "tests/preset/refusal.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/gpu.hpp"

namespace skybake::test {
namespace {

constexpr int side = 24;
// Compiling shaders included. A usual preset takes under a tenth of this.
constexpr double most_cpu_s = 60;

/// Two cube faces, widened until the last column of one has the rays of the other's first.
std::array<View, 2> faces_that_meet(const dmat3& to_world) {
  const double fov_deg = 2 * glm::degrees(std::atan(side / (side - 1.0)));
  return {Camera{to_world, fov_deg}.view(ivec2(side)),
          Camera{to_world * rotation_from_angles(90, 0, 0), fov_deg}.view(ivec2(side))};
}

double mean_step(const Image& left, int left_x, const Image& right, int right_x) {
  double sum = 0;
  for (int y = 0; y < side; ++y) {
    const double a = left.pixel<float>(left_x, y)[1];
    const double b = right.pixel<float>(right_x, y)[1];
    sum += std::abs(a - b) / (a + b);
  }
  return sum / side;
}

/// What is wrong with the pictures of `sky`, if anything.
std::string fault_in(const Sky& sky, Renderer& renderer) {
  const std::clock_t start = std::clock();
  const std::array<View, 2> faces = faces_that_meet(sky.camera.to_world);
  const std::array views{faces[0], faces[1], sky.camera.view({side, side}),
                         View{Projection::equirect, {2 * side, side}}};
  renderer.prepare(sky, {.quality = Quality::draft}, views);
  std::vector<Image> images;
  for (const View& view : views) {
    // A fisheye is black beyond its circle.
    if (view.projection == Projection::fisheye) continue;
    Image& image = images.emplace_back(view.size.x, view.size.y, 3, SampleType::f32);
    renderer.draw(view, image);
    const auto lost = std::ranges::count_if(
        image.samples<float>(), [](float value) { return !(value > 0 && value < 1e30F); });
    if (lost > 0) {
      return fmt::format("{} samples of view {} were NaN, infinite or negative", lost,
                         images.size());
    }
  }
  const double across = mean_step(images[0], side - 1, images[1], 0);
  const double inside = std::fmax(mean_step(images[0], side - 2, images[0], side - 1),
                                  mean_step(images[1], 0, images[1], 1));
  if (across > 1.5 * inside + 0.01) {
    return fmt::format("a seam: a step of {} across, and {} inside", across, inside);
  }
  const double cpu_s = double(std::clock() - start) / CLOCKS_PER_SEC;
  return cpu_s > most_cpu_s ? fmt::format("took {} s", cpu_s) : "";
}

TEST_CASE("every default lies in its field's range, and every field is described") {
  Catalog catalog = preset_catalog();
  catalog.layers.insert(catalog.layers.end(), catalog.sections.begin(), catalog.sections.end());
  for (const CatalogEntry& entry : catalog.layers) {
    for (const Field& field : entry.fields) {
      INFO(entry.name << "." << field.key);
      CHECK(field.doc.ends_with('.'));
      Problems problems;
      if (const auto json = value_as_json(field)) {
        read_field(parse_json(*json, {"default"}, problems), field, problems);
      }
      CHECK_NOTHROW(problems.throw_if_any());
    }
  }
}

// SKYBAKE_TEST_LAYER=TYPE searches one type only.
TEST_CASE("random presets draw with no NaN, seam, hang or crash") {
  const char* only_type = std::getenv("SKYBAKE_TEST_LAYER");
  Renderer renderer(gpu());
  for (const LayerType& type : layer_types()) {
    // An image needs a file, and its own tests draw it.
    if (type.name == "image" || (only_type != nullptr && type.name != only_type)) continue;
    const int wanted = 2 * test_effort();
    int drawn = 0;
    for (int attempt = 0; drawn < wanted && attempt < 200 * wanted; ++attempt) {
      Random random(type.create()->mixed_seed({.seed = attempt}));
      const std::string json = random_preset(type, random.next_bits(), drawn % 2 == 1);
      const double time_s = random.uniform() < 0.2 ? 1e9 : random.uniform(0, 10);
      Sky sky;
      if (refusal_of([&] { sky = parse_preset(json).at(time_s); }) != "accepted") continue;
      INFO("--time " << time_s << "\n" << json);
      CHECK_THAT(fault_in(sky, renderer), Catch::Matchers::Equals(""));
      ++drawn;
    }
    INFO(type.name);
    CHECK(drawn == wanted);
  }
}

}  // namespace
}  // namespace skybake::test
