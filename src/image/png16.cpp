#include <png.h>

#include <bit>
#include <csetjmp>

#include "image/formats.hpp"
#include "support/errors.hpp"

namespace skybake {
namespace {

void append(png_structp png, png_bytep data, std::size_t size) {
  static_cast<Bytes*>(png_get_io_ptr(png))->append(reinterpret_cast<const char*>(data), size);
}

struct PngWriter {
  png_structp png = png_create_write_struct(PNG_LIBPNG_VER_STRING, nullptr, nullptr, nullptr);
  png_infop info = png_create_info_struct(png);
  ~PngWriter() { png_destroy_write_struct(&png, &info); }
};

/// libpng fails by longjmp, so nothing here may have a destructor.
bool write_rows(png_structp png, png_infop info, const Image& image, Bytes& file) {
  if (setjmp(png_jmpbuf(png)) != 0) return false;
  png_set_write_fn(png, &file, append, [](png_structp) {});
  png_set_IHDR(png, info, image.width(), image.height(), 16,
               image.channels() == 4 ? PNG_COLOR_TYPE_RGBA : PNG_COLOR_TYPE_RGB, PNG_INTERLACE_NONE,
               PNG_COMPRESSION_TYPE_DEFAULT, PNG_FILTER_TYPE_DEFAULT);
  png_set_filter(png, 0, PNG_FILTER_PAETH);
  png_set_compression_level(png, 1);
  png_write_info(png, info);
  if constexpr (std::endian::native == std::endian::little) png_set_swap(png);
  for (int y = 0; y < image.height(); ++y) {
    png_write_row(png, reinterpret_cast<png_const_bytep>(image.pixel<std::uint16_t>(0, y)));
  }
  png_write_end(png, nullptr);
  return true;
}

}  // namespace

Bytes encode_png16(const Image& image) {
  const PngWriter writer;
  Bytes file;
  if (writer.info == nullptr || !write_rows(writer.png, writer.info, image, file)) {
    throw SystemError("Out of memory for a 16-bit PNG. Try a smaller size.");
  }
  return file;
}

}  // namespace skybake
