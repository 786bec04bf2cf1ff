#include "image/codec.hpp"

#include "image/formats.hpp"
#include "support/errors.hpp"
#include "support/text.hpp"

namespace skybake {

const std::vector<FormatTraits>& image_formats() {
  static const std::vector<FormatTraits> formats = {
      {ImageFormat::png, "png", {8, 16}, false, true},
      {ImageFormat::jpg, "jpg", {8}, false, false},
      {ImageFormat::tga, "tga", {8}, false, true},
      {ImageFormat::hdr, "hdr", {32}, true, false},
      {ImageFormat::exr, "exr", {16, 32}, true, true}};
  return formats;
}

const FormatTraits& traits_of(ImageFormat format) { return image_formats()[std::size_t(format)]; }

std::optional<ImageFormat> format_of(const fs::path& path) {
  const std::string extension = lower_case(path.extension().string());
  if (extension == ".jpeg") return ImageFormat::jpg;
  for (const FormatTraits& traits : image_formats()) {
    if (extension == "." + traits.name) return traits.format;
  }
  return std::nullopt;
}

bool is_picture(const fs::path& path) {
  const std::string extension = lower_case(path.extension().string());
  return format_of(path) || extension == ".ktx2" || extension == ".dds";
}

SampleType sample_type_for(ImageFormat format, int depth) {
  if (traits_of(format).is_float) return SampleType::f32;
  return depth == 16 ? SampleType::u16 : SampleType::u8;
}

void write_image(std::FILE* to, BandedImage picture, ImageFormat format, int depth) {
  if (format == ImageFormat::exr) return write_exr(to, picture, depth);
  if (format == ImageFormat::hdr) return write_hdr(to, picture);
  const Image image = std::move(picture).whole();
  if (format == ImageFormat::png) return write_png(to, image);
  if (format == ImageFormat::jpg) return write_jpg(to, image);
  write_tga(to, image);
}

Bytes encode_image(Image image, ImageFormat format, int depth) {
  return printed(
      [&](std::FILE* to) { write_image(to, BandedImage(std::move(image)), format, depth); });
}

void check_claimed_size(std::int64_t width, std::int64_t height, std::size_t file_bytes,
                        int most_pixels_per_byte) {
  if (width < 1 || height < 1 || width > max_image_side || height > max_image_side) {
    throw BadPicture(fmt::format("it is {}x{} pixels, and a side must be 1 to {}. Resize it", width,
                                 height, max_image_side));
  }
  if (width * height > most_pixels_per_byte * std::int64_t(file_bytes)) {
    throw BadPicture(
        fmt::format("it is cut short: {} bytes cannot hold {}x{} pixels. Copy it again", file_bytes,
                    width, height));
  }
}

Image decode_image(std::string_view content, const fs::path& name) {
  try {
    if (is_jpg(content)) return decode_jpg(content);
    return is_exr(content) ? decode_exr(content) : decode_with_stb(content);
  } catch (const BadPicture& fault) {
    throw InputError("{}: cannot read the picture: {}.", name.string(), fault.what());
  }
}

Image read_image(const fs::path& path) { return decode_image(read_file(path), path); }

}  // namespace skybake
