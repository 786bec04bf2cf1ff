#include "image/codec.hpp"

#include <algorithm>
#include <cmath>
#include <memory>
#include <numeric>

#include "support/errors.hpp"
#include "support/random.hpp"
#include "tests/support/catch.hpp"

namespace skybake {
namespace {

Image noise(int width, int height, int channels, SampleType type) {
  Image image(width, height, channels, type);
  Random random(width);
  if (type == SampleType::f32) {
    for (float& sample : image.samples<float>()) sample = float(random.uniform(0.5, 4));
  } else {
    for (std::byte& byte : image.bytes()) byte = std::byte(random.next_bits());
  }
  return image;
}

Image round_trip(const Image& image, ImageFormat format, int depth) {
  return decode_image(encode_image(image, format, depth), "sky");
}

double sum_of(const Image& image) {
  return std::accumulate(image.samples<float>().begin(), image.samples<float>().end(), 0.0);
}

}  // namespace

TEST_CASE("lossless formats give back every sample") {
  const auto [format, depth] =
      GENERATE(std::pair{ImageFormat::png, 8}, std::pair{ImageFormat::png, 16},
               std::pair{ImageFormat::tga, 8}, std::pair{ImageFormat::exr, 32});
  const int width = GENERATE(1, 7, 130);
  const Image image = noise(width, 19, GENERATE(3, 4), sample_type_for(format, depth));
  const Image back = round_trip(image, format, depth);
  CHECK(back.width() == width);
  CHECK(back.channels() == image.channels());
  CHECK(std::ranges::equal(back.bytes(), image.bytes()));
}

TEST_CASE("nearly black PNGs, which repeat their first bytes, give back every sample") {
  Random random(2);
  for (int picture = 0; picture < 300; ++picture) {
    Image image(1 + picture % 17, 1 + picture % 23, 3 + picture % 2, SampleType::u8);
    for (std::byte& byte : image.bytes()) byte = std::byte(random.uniform() < 0.001 * picture);
    REQUIRE(std::ranges::equal(round_trip(image, ImageFormat::png, 8).bytes(), image.bytes()));
  }
}

TEST_CASE("a PNG's bytes do not depend on where its encoder lies in memory") {
  Random random(1);
  std::vector<std::unique_ptr<char[]>> spacers;
  int differing = 0;
  for (int picture = 0; picture < 40; ++picture) {
    Image image(8, 8, 3, SampleType::u8);
    for (std::byte& byte : image.bytes()) byte = std::byte(100 + random.next_bits() % 2);
    const Bytes first = encode_image(image, ImageFormat::png, 8);
    for (int run = 0; run < 100; ++run) {
      spacers.push_back(std::make_unique_for_overwrite<char[]>(80'000));
      differing += int(encode_image(image, ImageFormat::png, 8) != first);
    }
  }
  CHECK(differing == 0);
}

TEST_CASE("hdr keeps a picture's energy") {
  const Image image = noise(64, 64, 3, SampleType::f32);
  CHECK(sum_of(round_trip(image, ImageFormat::hdr, 32)) == Approx(sum_of(image)).epsilon(2e-4));
}

TEST_CASE("exr turns from half to float when it must") {
  Image image = noise(8, 8, 3, SampleType::f32);
  CHECK_FALSE(std::ranges::equal(round_trip(image, ImageFormat::exr, 16).bytes(), image.bytes()));
  const bool has_sun = GENERATE(true, false);
  if (has_sun) {
    image.samples<float>()[5] = 1.6e9F;
  } else {
    for (float& sample : image.samples<float>()) sample *= 1e-7F;
  }
  CHECK(std::ranges::equal(round_trip(image, ImageFormat::exr, 16).bytes(), image.bytes()));
}

TEST_CASE("jpg keeps colour that changes from one column to the next") {
  Image image(16, 16, 3, SampleType::u8);
  for (int i = 0; i < 256; ++i) image.pixel<std::uint8_t>(i % 16, i / 16)[i % 2 == 0 ? 0 : 2] = 200;
  const Image back = round_trip(image, ImageFormat::jpg, 8);
  CHECK(int(back.pixel<std::uint8_t>(4, 4)[0]) == Approx(200).margin(8));
  CHECK(int(back.pixel<std::uint8_t>(4, 4)[2]) == Approx(0).margin(8));
}

TEST_CASE("tga rows are stored bottom-up") {
  Image image(1, 2, 3, SampleType::u8);
  image.pixel<std::uint8_t>(0, 1)[2] = 77;
  const Bytes file = encode_image(image, ImageFormat::tga, 8);
  CHECK((file[17] & 0x20) == 0);
  CHECK(file[18] == 77);
}

TEST_CASE("a file cut short anywhere is refused by name") {
  for (const FormatTraits& traits : image_formats()) {
    for (const int depth : traits.depths) {
      const Image image = noise(12, 6, 3, sample_type_for(traits.format, depth));
      const Bytes file = encode_image(image, traits.format, depth);
      for (std::size_t size = 0; size < file.size(); ++size) {
        CAPTURE(traits.name, depth, size, file.size());
        REQUIRE_THROWS_WITH(decode_image(file.substr(0, size), "dusk"), mentions("dusk: cannot"));
      }
    }
  }
}

TEST_CASE("a damaged png is refused") {
  Bytes file = encode_image(noise(12, 6, 3, SampleType::u8), ImageFormat::png, 8);
  file[file.size() / 2] ^= 1;
  CHECK_THROWS_AS(decode_image(file, "sky"), InputError);
}

TEST_CASE("a huge header is refused") {
  const auto hdr = [](const std::string& size) {
    return decode_image("#?RADIANCE\nFORMAT=32-bit_rle_rgbe\n\n" + size + "\n", "sky");
  };
  CHECK_THROWS_WITH(hdr("-Y 10 +X 16385"), mentions("16385x10") && mentions("16384"));
  CHECK_THROWS_WITH(hdr("-Y 16000 +X 16000"), mentions("cannot hold"));
  CHECK_THROWS_WITH(hdr("-Y 8000 +X 16000\n" + std::string(100000, 'x')), mentions("cannot hold"));
  Bytes exr = encode_image(noise(4, 1, 3, SampleType::f32), ImageFormat::exr, 16);
  constexpr std::size_t to_top_byte_of_right_edge = 32;
  exr[exr.find("dataWindow") + to_top_byte_of_right_edge] = 1;
  CHECK_THROWS_WITH(decode_image(exr, "sky"), mentions("16384"));
}

TEST_CASE("extensions name formats in any letter case") {
  CHECK(format_of("a/Sky.JPEG") == ImageFormat::jpg);
  CHECK(format_of("sky.exr") == ImageFormat::exr);
  CHECK_FALSE(format_of("png"));
}

}  // namespace skybake
