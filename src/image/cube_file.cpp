#include <half.h>

#include <algorithm>
#include <bit>
#include <cstring>

#include "image/cube_texels.hpp"
#include "image/formats.hpp"
#include "support/errors.hpp"

namespace skybake {
namespace {

static_assert(std::endian::native == std::endian::little, "The containers are little-endian.");

template <class Stored, class Sample>
void store(const Image& band, Sample opaque, bool is_bgra, char* to) {
  const std::span<const Sample> samples = band.samples<Sample>();
  const int channels = band.channels();
  const int red = is_bgra ? 2 : 0;
  for (std::size_t at = 0; at < samples.size(); at += channels, to += 4 * sizeof(Stored)) {
    const std::array<Stored, 4> texel{samples[at + red], samples[at + 1], samples[at + 2 - red],
                                      channels == 4 ? samples[at + 3] : opaque};
    std::memcpy(to, texel.data(), sizeof texel);
  }
}

template <class Stored, class Sample>
void load_face(const char* from, bool is_bgra, Image& face) {
  const std::span<Sample> samples = face.samples<Sample>();
  for (std::size_t at = 0; at < samples.size(); at += 4, from += 4 * sizeof(Stored)) {
    std::array<char, 4 * sizeof(Stored)> bytes{};
    std::copy_n(from, bytes.size(), bytes.begin());
    std::ranges::copy(std::bit_cast<std::array<Stored, 4>>(bytes), &samples[at]);
    if (is_bgra) std::swap(samples[at], samples[at + 2]);
  }
}

template <class Sample>
void drop_alpha_if_opaque(Cube& cube, Sample opaque) {
  for (const Image& face : cube) {
    const std::span<const Sample> samples = face.samples<Sample>();
    for (std::size_t at = 3; at < samples.size(); at += 4) {
      if (samples[at] != opaque) return;
    }
  }
  for (Image& face : cube) {
    Image rgb(face.width(), face.height(), 3, face.type());
    const std::span<Sample> from = face.samples<Sample>();
    const std::span<Sample> to = rgb.samples<Sample>();
    for (std::size_t i = 0; i < to.size() / 3; ++i) std::copy_n(&from[4 * i], 3, &to[3 * i]);
    face = std::move(rgb);
  }
}

}  // namespace

void append_words(Bytes& file, std::initializer_list<std::uint32_t> words) {
  file.append(reinterpret_cast<const char*>(words.begin()), 4 * words.size());
}

std::size_t face_bytes(std::size_t side_px, int depth) { return side_px * side_px * depth / 2; }

Bytes texels_of(const Image& band, int depth, bool is_bgra) {
  Bytes texels(std::size_t(band.width()) * band.height() * depth / 2, '\0');
  if (depth == 8) store<std::uint8_t, std::uint8_t>(band, 255, is_bgra, texels.data());
  if (depth == 16) store<half, float>(band, 1, is_bgra, texels.data());
  if (depth == 32) store<float, float>(band, 1, is_bgra, texels.data());
  return texels;
}

std::string_view bytes_at(std::string_view file, std::uint64_t offset, std::uint64_t count) {
  if (offset > file.size() || count > file.size() - offset) {
    throw BadPicture("it is cut short. Copy it again");
  }
  return file.substr(offset, count);
}

std::uint32_t word_at(std::string_view file, std::size_t offset) {
  std::uint32_t word = 0;
  std::memcpy(&word, bytes_at(file, offset, sizeof word).data(), sizeof word);
  return word;
}

int level_side_px(std::uint32_t width, std::uint32_t height, std::uint32_t level_count, int level) {
  if (width != height || width < 1 || width > max_image_side) {
    throw BadPicture(fmt::format("its faces are {}x{} pixels, and must be squares of 1 to {}",
                                 width, height, max_image_side));
  }
  if (std::uint32_t(level) >= std::max(level_count, 1U)) {
    throw BadPicture(fmt::format("it has no mip level {}", level));
  }
  return std::max(int(width) >> level, 1);
}

Image read_texels(std::string_view texels, int side_px, int depth, bool is_bgra) {
  Image face(side_px, side_px, 4, depth == 8 ? SampleType::u8 : SampleType::f32);
  if (depth == 8) load_face<std::uint8_t, std::uint8_t>(texels.data(), is_bgra, face);
  if (depth == 16) load_face<half, float>(texels.data(), is_bgra, face);
  if (depth == 32) load_face<float, float>(texels.data(), is_bgra, face);
  return face;
}

BandedCube banded(Cube cube) {
  BandedCube faces;
  for (std::size_t i = 0; i < cube.size(); ++i) faces[i] = BandedImage(std::move(cube[i]));
  return faces;
}

bool is_cube_file(std::string_view content) { return is_ktx2(content) || is_dds(content); }

Cube decode_cube(std::string_view content, const fs::path& name, int level) {
  try {
    if (!is_cube_file(content)) throw BadPicture("it is neither KTX2 nor DDS");
    Cube cube = is_ktx2(content) ? decode_ktx2(content, level) : decode_dds(content, level);
    if (cube[0].type() == SampleType::u8) {
      drop_alpha_if_opaque<std::uint8_t>(cube, 255);
    } else {
      drop_alpha_if_opaque<float>(cube, 1);
    }
    return cube;
  } catch (const BadPicture& fault) {
    throw InputError("{}: cannot read the cube map: {}.", name.string(), fault.what());
  }
}

}  // namespace skybake
