#pragma once

#include <cstdint>
#include <stdexcept>
#include <string_view>

#include "image/codec.hpp"

// The libraries behind codec.hpp, one source file for each.
namespace skybake {

/// A fault in a picture's content. decode_image() adds the file's name.
class BadPicture : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

/// Deflate packs at most 1,032 bytes into one, and a byte holds at most eight pixels.
inline constexpr int deflated_pixels_per_byte = 1032 * 8;

/// Refuses a header's size before any memory is set aside for it.
void check_claimed_size(std::int64_t width, std::int64_t height, std::size_t file_bytes,
                        int most_pixels_per_byte = deflated_pixels_per_byte);

void write_png(std::FILE* to, const Image& image);
void write_jpg(std::FILE* to, const Image& image);
void write_tga(std::FILE* to, const Image& image);
void write_hdr(std::FILE* to, const BandedImage& picture);
void write_exr(std::FILE* to, const BandedImage& picture, int depth);

/// png, tga and hdr.
Image decode_with_stb(std::string_view content);
bool is_jpg(std::string_view content);
Image decode_jpg(std::string_view content);
bool is_exr(std::string_view content);
Image decode_exr(std::string_view content);

}  // namespace skybake
