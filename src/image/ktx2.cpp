// The KTX File Format Specification 2.0, and the Khronos Data Format Specification 1.3.
#include <zstd.h>

#include <algorithm>
#include <memory>

#include "image/cube_texels.hpp"
#include "image/formats.hpp"
#include "support/errors.hpp"
#include "support/parallel.hpp"

namespace skybake {
namespace {

constexpr std::string_view identifier = "\xABKTX 20\xBB\r\n\x1A\n";
constexpr std::uint32_t header_bytes = 80;
constexpr std::uint32_t level_entry_bytes = 24;
constexpr std::uint32_t zstd_scheme = 2;

// R8G8B8A8_SRGB, R16G16B16A16_SFLOAT and R32G32B32A32_SFLOAT.
std::uint32_t vulkan_format(int depth) { return depth == 8 ? 43 : depth == 16 ? 97 : 109; }

Bytes format_descriptor(std::uint32_t depth, bool has_alpha) {
  constexpr std::uint32_t total_bytes = 92;
  constexpr std::uint32_t rgba_in_rec709 = 0x0101;
  constexpr std::uint32_t alpha_channel = 15;
  constexpr std::uint32_t linear_sample = 0x10;
  constexpr std::uint32_t signed_float = 0xC0;
  constexpr std::uint32_t float_minus_one = 0xBF800000;
  constexpr std::uint32_t float_one = 0x3F800000;
  const bool is_float = depth > 8;
  const std::uint32_t transfer = is_float ? 1 : 2;
  const std::uint32_t premultiplied = is_float && has_alpha ? 1 : 0;
  Bytes descriptor;
  append_words(descriptor,
               {total_bytes, 0, (total_bytes - 4) << 16 | 2,
                premultiplied << 24 | transfer << 16 | rgba_in_rec709, 0, depth / 2, 0});
  for (std::uint32_t sample = 0; sample < 4; ++sample) {
    const std::uint32_t channel = sample == 3 ? alpha_channel : sample;
    const std::uint32_t qualifiers = is_float ? signed_float : sample == 3 ? linear_sample : 0;
    append_words(descriptor, {(channel | qualifiers) << 24 | (depth - 1) << 16 | sample * depth, 0,
                              is_float ? float_minus_one : 0, is_float ? float_one : 255});
  }
  return descriptor;
}

Bytes key_values() {
  const Bytes entry = Bytes("KTXwriter") + '\0' + "skybake " SKYBAKE_VERSION + '\0';
  Bytes data;
  append_words(data, {std::uint32_t(entry.size())});
  return data + entry + Bytes(-entry.size() % 4, '\0');
}

/// Returns how many bytes it took.
std::size_t write_level(std::FILE* to, const BandedCube& cube, int depth) {
  const std::unique_ptr<ZSTD_CCtx, decltype(&ZSTD_freeCCtx)> context(ZSTD_createCCtx(),
                                                                     ZSTD_freeCCtx);
  if (!context) throw std::bad_alloc();
  ZSTD_CCtx_setParameter(context.get(), ZSTD_c_compressionLevel, 1);
  ZSTD_CCtx_setParameter(context.get(), ZSTD_c_nbWorkers, core_count());
  ZSTD_CCtx_setPledgedSrcSize(context.get(), 6 * face_bytes(cube[0].width(), depth));
  std::size_t written = 0;
  Bytes block(ZSTD_CStreamOutSize(), '\0');
  const auto pack = [&](std::string_view texels, ZSTD_EndDirective step) {
    ZSTD_inBuffer in{texels.data(), texels.size(), 0};
    for (std::size_t unflushed = 1; step == ZSTD_e_end ? unflushed > 0 : in.pos < in.size;) {
      ZSTD_outBuffer out{block.data(), block.size(), 0};
      unflushed = ZSTD_compressStream2(context.get(), &out, &in, step);
      if (ZSTD_isError(unflushed) != 0) {
        throw SystemError("Cannot compress a cube map: {}. Try a smaller size.",
                          ZSTD_getErrorName(unflushed));
      }
      put(to, {block.data(), out.pos});
      written += out.pos;
    }
  };
  for (const BandedImage& face : cube) {
    face.for_each_band([&](const Image& band, int first_row) {
      const bool is_last = &face == &cube.back() && first_row + band.height() == face.height();
      pack(texels_of(band, depth), is_last ? ZSTD_e_end : ZSTD_e_continue);
    });
  }
  return written;
}

Bytes unpacked_level(std::string_view packed, std::size_t size) {
  // A block of four bytes stands for at most 128 KiB.
  constexpr std::size_t most_bytes_per_byte = 32768;
  const char* const damaged = "its compressed texels are damaged. Copy it again";
  if (size / most_bytes_per_byte > packed.size()) throw BadPicture(damaged);
  Bytes texels(size, '\0');
  if (ZSTD_decompress(texels.data(), size, packed.data(), packed.size()) != size) {
    throw BadPicture(damaged);
  }
  return texels;
}

void append_long(Bytes& file, std::uint64_t value) {
  append_words(file, {std::uint32_t(value), std::uint32_t(value >> 32)});
}

std::uint64_t long_at(std::string_view file, std::size_t offset) {
  return std::uint64_t(word_at(file, offset + 4)) << 32 | word_at(file, offset);
}

}  // namespace

void write_ktx2(std::FILE* to, std::span<const BandedCube> levels, int depth) {
  const std::uint32_t side = levels[0][0].width();
  const std::uint32_t count = levels.size();
  const Bytes descriptor = format_descriptor(depth, levels[0][0].channels() == 4);
  const Bytes keys = key_values();
  const std::uint32_t descriptor_at = header_bytes + count * level_entry_bytes;
  const std::uint32_t keys_at = descriptor_at + descriptor.size();

  Bytes head(identifier);
  append_words(head, {vulkan_format(depth), std::uint32_t(depth / 8), side, side, 0, 0, 6, count,
                      zstd_scheme, descriptor_at, keys_at - descriptor_at, keys_at,
                      std::uint32_t(keys.size()), 0, 0, 0, 0});
  put(to, head + Bytes(descriptor_at - header_bytes, '\0') + descriptor + keys);
  // The data starts with the smallest level, and the index with the largest.
  Bytes index;
  std::size_t end = keys_at + keys.size();
  for (std::size_t number = count; number-- > 0;) {
    const BandedCube& level = levels[number];
    const std::size_t size = write_level(to, level, depth);
    Bytes entry;
    append_long(entry, end);
    append_long(entry, size);
    append_long(entry, 6 * face_bytes(level[0].width(), depth));
    index.insert(0, entry);
    end += size;
  }
  fseeko(to, header_bytes, SEEK_SET);
  put(to, index);
  fseeko(to, end, SEEK_SET);
}

bool is_ktx2(std::string_view content) { return content.starts_with(identifier); }

Cube decode_ktx2(std::string_view content, int level) {
  const std::uint32_t format = word_at(content, 12);
  const std::uint32_t scheme = word_at(content, 44);
  int depth = 0;
  for (const int each : {8, 16, 32}) depth = vulkan_format(each) == format ? each : depth;
  if (depth == 0 || (scheme != 0 && scheme != zstd_scheme)) {
    throw BadPicture(fmt::format(
        "it has format {} and supercompression {}. Save it as RGBA in sRGB8, half float or float, "
        "plain or with zstd",
        format, scheme));
  }
  if (word_at(content, 36) != 6 || word_at(content, 32) > 1) {
    throw BadPicture("it is a flat texture or an array. Give one cube of six faces");
  }
  const int side =
      level_side_px(word_at(content, 20), word_at(content, 24), word_at(content, 40), level);
  const std::size_t entry = header_bytes + level * level_entry_bytes;
  const std::size_t size = face_bytes(side, depth);
  std::string_view texels = bytes_at(content, long_at(content, entry), long_at(content, entry + 8));
  const Bytes unpacked = scheme == zstd_scheme ? unpacked_level(texels, 6 * size) : Bytes();
  if (scheme == zstd_scheme) texels = unpacked;
  Cube cube;
  for (std::size_t i = 0; i < 6; ++i) {
    cube[i] = read_texels(bytes_at(texels, i * size, size), side, depth);
  }
  return cube;
}

}  // namespace skybake
