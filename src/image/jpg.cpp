#include <turbojpeg.h>

#include <memory>

#include "image/formats.hpp"
#include "support/errors.hpp"

namespace skybake {
namespace {

constexpr int jpg_quality = 95;

using Codec = std::unique_ptr<void, decltype(&tjDestroy)>;

}  // namespace

void write_jpg(std::FILE* to, const Image& image) {
  const Codec codec(tjInitCompress(), tjDestroy);
  unsigned char* packed = nullptr;
  unsigned long size = 0;
  // Colour at half resolution would fringe stars and crests, and open seams between faces.
  const int status = tjCompress2(codec.get(), image.samples<std::uint8_t>().data(), image.width(),
                                 0, image.height(), image.channels() == 4 ? TJPF_RGBX : TJPF_RGB,
                                 &packed, &size, TJSAMP_444, jpg_quality, TJFLAG_ACCURATEDCT);
  const std::unique_ptr<unsigned char, decltype(&tjFree)> owner(packed, tjFree);
  if (status != 0) {
    throw SystemError("Cannot encode a JPEG: {}. Try a smaller size.", tjGetErrorStr2(codec.get()));
  }
  put(to, {reinterpret_cast<const char*>(packed), size});
}

bool is_jpg(std::string_view content) { return content.starts_with("\xff\xd8\xff"); }

Image decode_jpg(std::string_view content) {
  const Codec codec(tjInitDecompress(), tjDestroy);
  const auto* bytes = reinterpret_cast<const unsigned char*>(content.data());
  int width = 0;
  int height = 0;
  int sampling = 0;
  int colors = 0;
  // Warnings count as failures: a file cut short gets only a warning, and grey in its lost rows.
  const auto check = [&](int status) {
    if (status == 0) return;
    throw BadPicture(
        fmt::format("{}. Copy it again, or save it as RGB", tjGetErrorStr2(codec.get())));
  };
  check(
      tjDecompressHeader3(codec.get(), bytes, content.size(), &width, &height, &sampling, &colors));
  check_claimed_size(width, height, content.size());
  Image image(width, height, 3, SampleType::u8);
  check(tjDecompress2(codec.get(), bytes, content.size(), image.samples<std::uint8_t>().data(),
                      width, 0, height, TJPF_RGB,
                      TJFLAG_ACCURATEDCT | TJFLAG_STOPONWARNING | TJFLAG_LIMITSCANS));
  return image;
}

}  // namespace skybake
