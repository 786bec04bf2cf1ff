// DDS_HEADER and DDS_HEADER_DXT10, as DirectXTex's DDS.h declares them.
#include <algorithm>

#include "image/cube_texels.hpp"
#include "image/formats.hpp"

namespace skybake {
namespace {

constexpr std::string_view magic = "DDS ";
constexpr std::size_t old_header_bytes = 128;
constexpr std::size_t dx10_header_bytes = 148;
constexpr std::uint32_t dx10_code = 0x30315844;  // "DX10"
constexpr std::uint32_t all_six_faces = 0xFE00;

// R8G8B8A8_UNORM_SRGB, R16G16B16A16_FLOAT and R32G32B32A32_FLOAT.
std::uint32_t dxgi_format(int depth) { return depth == 8 ? 29 : depth == 16 ? 10 : 2; }

Bytes pixel_format(bool is_argb) {
  constexpr std::uint32_t has_code = 0x4;
  constexpr std::uint32_t has_rgb_and_alpha = 0x41;
  Bytes words;
  if (is_argb) {
    append_words(words, {32, has_rgb_and_alpha, 0, 32, 0xFF0000, 0xFF00, 0xFF, 0xFF000000});
  } else {
    append_words(words, {32, has_code, dx10_code, 0, 0, 0, 0, 0});
  }
  return words;
}

Bytes header(const BandedImage& face, std::uint32_t level_count, int depth, bool is_argb) {
  constexpr std::uint32_t is_flat = 3;
  constexpr std::uint32_t is_cube = 0x4;
  const std::uint32_t side = face.width();
  const std::uint32_t valid_fields = level_count > 1 ? 0x2100F : 0x100F;
  const std::uint32_t capabilities = level_count > 1 ? 0x401008 : 0x1008;
  Bytes file(magic);
  append_words(file, {124, valid_fields, side, side, side * depth / 2, 0, level_count});
  file.resize(76);
  file += pixel_format(is_argb);
  append_words(file, {capabilities, all_six_faces, 0, 0, 0});
  // Unknown, straight or premultiplied.
  const std::uint32_t alpha_mode = face.channels() == 3 ? 0 : depth == 8 ? 1 : 2;
  if (!is_argb) append_words(file, {dxgi_format(depth), is_flat, is_cube, 1, alpha_mode});
  return file;
}

int depth_of(std::string_view content, bool is_argb) {
  for (const int depth : {8, 16, 32}) {
    if (is_argb ||
        (word_at(content, 84) == dx10_code && word_at(content, 128) == dxgi_format(depth))) {
      return depth;
    }
  }
  throw BadPicture(
      "its texels are compressed or of another format. Save it as 8-bit ARGB, or with a DX10 "
      "header as RGBA in sRGB8, half float or float");
}

}  // namespace

void write_dds(std::FILE* to, std::span<const BandedCube> levels, int depth, bool dx10_bytes) {
  const bool is_argb = depth == 8 && !dx10_bytes;
  put(to, header(levels[0][0], levels.size(), depth, is_argb));
  for (std::size_t face = 0; face < 6; ++face) {
    for (const BandedCube& level : levels) {
      level[face].for_each_band(
          [&](const Image& band, int /*first_row*/) { put(to, texels_of(band, depth, is_argb)); });
    }
  }
}

bool is_dds(std::string_view content) { return content.starts_with(magic); }

Cube decode_dds(std::string_view content, int level) {
  const bool is_argb = bytes_at(content, 76, 32) == pixel_format(true);
  const int depth = depth_of(content, is_argb);
  if ((word_at(content, 112) & all_six_faces) != all_six_faces) {
    throw BadPicture("it is a flat texture, or lacks faces. Give one cube of six faces");
  }
  const int level_count = int(std::clamp(word_at(content, 28), 1U, 15U));
  const std::uint32_t width = word_at(content, 16);
  const int side = level_side_px(width, word_at(content, 12), level_count, level);
  std::size_t start = is_argb ? old_header_bytes : dx10_header_bytes;
  std::size_t chain_bytes = 0;
  for (int each = 0; each < level_count; ++each) {
    if (each == level) start += chain_bytes;
    chain_bytes += face_bytes(std::max(width >> each, 1U), depth);
  }
  bytes_at(content, is_argb ? old_header_bytes : dx10_header_bytes, 6 * chain_bytes);
  Cube cube;
  for (std::size_t i = 0; i < 6; ++i) {
    cube[i] = read_texels(content.substr(start + i * chain_bytes), side, depth, is_argb);
  }
  return cube;
}

}  // namespace skybake
