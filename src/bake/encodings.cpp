#include "bake/encodings.hpp"

#include <algorithm>
#include <array>

#include "support/errors.hpp"
#include "support/text.hpp"

namespace skybake {
namespace {

bool is_container(std::string_view format) { return format == "ktx2" || format == "dds"; }

std::vector<std::string> format_names(OutputKind kind) {
  std::vector<std::string> names;
  for (const FormatTraits& traits : image_formats()) names.push_back(traits.name);
  if (kind == OutputKind::bake) names.insert(names.end(), {"ktx2", "dds"});
  return names;
}

/// Without its dot and in its usual spelling.
std::string usual_name(const std::string& format) {
  const std::optional<ImageFormat> picture = format_of("name." + format);
  return picture ? traits_of(*picture).name : lower_case(format);
}

// A folder may have a dot in its name, but nobody means a folder by these.
bool names_another_format(std::string_view extension) {
  constexpr std::array<std::string_view, 20> others{
      "avif", "basis", "bmp", "env", "gif", "heic", "json", "jxl",  "ktx", "mov",
      "mp4",  "ogv",   "pfm", "ppm", "psd", "tif",  "tiff", "webm", "vtf", "webp"};
  return std::ranges::find(others, extension) != others.end();
}

std::string target_format(const OutputRequest& request, const Target& target) {
  const bool fits_a_container = request.layout.empty() || request.layout == "faces";
  if (is_container(target.format) && fits_a_container) return target.format;
  if (request.in_nits && target.format != "hdr") return "exr";
  if (request.depth == 32) return target.format == "hdr" ? "hdr" : "exr";
  if (is_container(target.format) || request.depth == 8) {
    return target.format == "jpg" || target.format == "tga" ? target.format : "png";
  }
  const Encoding usual = make_encoding(target.format, 0);
  const FormatTraits& traits = traits_of(*usual.picture);
  if (request.depth == 16 || (request.needs_alpha() && !traits.has_alpha)) {
    return traits.is_float ? "exr" : "png";
  }
  return target.format;
}

void check_holds_nits(const Encoding& encoding) {
  if (encoding.sample_type() != SampleType::f32) {
    throw InputError("--units nits needs a float format, not {}-bit {}. Use exr or hdr.",
                     encoding.depth, encoding.name);
  }
  if (encoding.depth == 16) {
    throw InputError(
        "--units nits does not fit in half floats, which end at 65504, far below the sun. Give "
        "--depth 32, or leave out --units.");
  }
}

}  // namespace

std::string format_of_output(const OutputRequest& request) {
  if (request.output.empty()) throw InputError("-o is empty. Name a file or a folder.");
  std::string extension = request.output.extension().string();
  if (!extension.empty()) extension = usual_name(extension.substr(1));
  const std::vector<std::string> names = format_names(request.kind);
  if (std::ranges::find(names, extension) != names.end()) return extension;
  if (request.kind == OutputKind::bake && !names_another_format(extension)) return "";
  if (is_container(extension)) {
    throw InputError("{}: {} holds a cube map, not a frame. Use `skybake bake`.",
                     request.output.string(), extension);
  }
  throw InputError("{}: the extension picks the format, and must be one of {}.",
                   request.output.string(), join(names));
}

Encoding make_encoding(const std::string& format, int depth) {
  Encoding encoding{usual_name(format), format_of("name." + format)};
  if (!encoding.picture && !is_container(encoding.name)) {
    throw InputError("There is no format \"{}\". {}", format,
                     suggest(format, format_names(OutputKind::bake)));
  }
  const std::vector<int> depths =
      encoding.picture ? traits_of(*encoding.picture).depths : std::vector{16, 8, 32};
  encoding.depth = depth == 0 ? depths.front() : depth;
  if (std::ranges::find(depths, encoding.depth) == depths.end()) {
    std::vector<std::string> valid;
    valid.reserve(depths.size());
    for (const int each : depths) valid.push_back(std::to_string(each));
    throw InputError("--depth {}: {} takes {}. Change the depth or the format.", depth,
                     encoding.name, join(valid, " or "));
  }
  return encoding;
}

Encoding choose_encoding(const OutputRequest& request, const Target* target) {
  std::string format = format_of_output(request);
  if (format.empty()) {
    format = request.format.empty() ? target_format(request, *target) : request.format;
  } else if (!request.format.empty() && usual_name(request.format) != format) {
    throw InputError("--format {} disagrees with the extension of {}. Leave one of them out.",
                     request.format, request.output.string());
  }
  Encoding encoding = make_encoding(format, request.depth);
  if (request.depth == 0 && encoding.is_container() && encoding.name == target->format)
    encoding.depth = target->container_depth;
  if (request.depth == 0 && request.in_nits && encoding.name == "exr") encoding.depth = 32;
  if (request.in_nits) check_holds_nits(encoding);
  return encoding;
}

}  // namespace skybake
