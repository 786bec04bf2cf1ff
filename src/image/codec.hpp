#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "image/banded_image.hpp"
#include "support/files.hpp"

namespace skybake {

enum class ImageFormat { png, jpg, tga, hdr, exr };

struct FormatTraits {
  ImageFormat format;
  std::string name;         ///< Also the extension.
  std::vector<int> depths;  ///< The values of `--depth` that it takes, the default first.
  bool is_float;
  bool has_alpha;
};

const std::vector<FormatTraits>& image_formats();
const FormatTraits& traits_of(ImageFormat format);

/// By extension, in any letter case; `.jpeg` is `jpg`.
std::optional<ImageFormat> format_of(const fs::path& path);

/// Whether the name is that of one of these formats, or of a KTX2 or DDS cube.
bool is_picture(const fs::path& path);

/// What write_image() takes for a format at one of its depths.
SampleType sample_type_for(ImageFormat format, int depth);

/// A whole file. Safe on several threads at once. EXR at depth 16 turns to 32 bits when a value
/// would not survive as a half float. TGA rows are stored bottom-up, as Quake's loaders assume.
/// Float formats are written band by band, and the others from the whole picture.
void write_image(std::FILE* to, BandedImage picture, ImageFormat format, int depth);

/// The same in memory.
Bytes encode_image(Image image, ImageFormat format, int depth);

/// Reads any of the formats, told by content. Grey and palette pictures come back as RGB or RGBA.
/// A damaged file, or a side over max_image_side, is an InputError that names the file.
Image read_image(const fs::path& path);

/// The same for a file that is in memory already.
Image decode_image(std::string_view content, const fs::path& name);

}  // namespace skybake
