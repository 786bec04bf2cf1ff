#pragma once

#include <cstdint>
#include <initializer_list>
#include <string_view>

#include "image/cube_file.hpp"

// What KTX2 and DDS have in common: little-endian words, and RGBA texels of `depth` bits a sample.
namespace skybake {

void append_words(Bytes& file, std::initializer_list<std::uint32_t> words);
Bytes texels_of(const Image& band, int depth, bool is_bgra = false);
std::size_t face_bytes(std::size_t side_px, int depth);

// These throw BadPicture.

std::string_view bytes_at(std::string_view file, std::uint64_t offset, std::uint64_t count);
std::uint32_t word_at(std::string_view file, std::size_t offset);
/// The side of `level`, once a header's claims are found to be those of a cube that has it.
int level_side_px(std::uint32_t width, std::uint32_t height, std::uint32_t level_count, int level);
/// As RGBA.
Image read_texels(std::string_view texels, int side_px, int depth, bool is_bgra = false);

bool is_ktx2(std::string_view content);
Cube decode_ktx2(std::string_view content, int level);
bool is_dds(std::string_view content);
Cube decode_dds(std::string_view content, int level);

}  // namespace skybake
