#include <IexBaseExc.h>
#include <ImfChannelList.h>
#include <ImfFrameBuffer.h>
#include <ImfHeader.h>
#include <ImfInputFile.h>
#include <ImfOutputFile.h>
#include <ImfStdIO.h>
#include <ImfVersion.h>
#include <fmt/core.h>
#include <half.h>

#include <algorithm>
#include <array>
#include <cmath>

#include "image/formats.hpp"

namespace skybake {
namespace {

constexpr std::array channel_names = {"R", "G", "B", "A"};

/// Half floats overflow above 65,504, and lose their precision below 6e-5.
bool survives_as_half(const Image& image) {
  const std::span<const float> samples = image.samples<float>();
  double sum = 0;
  std::size_t lit_count = 0;
  for (std::size_t at = 0; at < samples.size(); at += image.channels()) {
    const float brightest = std::max({samples[at], samples[at + 1], samples[at + 2]});
    if (brightest > HALF_MAX) return false;
    sum += brightest;
    lit_count += std::size_t(brightest > 0);
  }
  return sum >= HALF_NRM_MIN * double(lit_count);
}

template <class Sample>
Bytes write_scan_lines(const Image& shape, const Sample* samples, Imf::PixelType type) {
  Imf::Header header(shape.width(), shape.height());
  header.compression() = Imf::ZIP_COMPRESSION;
  header.zipCompressionLevel() = 1;
  Imf::FrameBuffer frame;
  for (int c = 0; c < shape.channels(); ++c) {
    header.channels().insert(channel_names[c], Imf::Channel(type));
    frame.insert(channel_names[c], Imf::Slice::Make(type, samples + c, header.dataWindow(),
                                                    sizeof(Sample) * shape.channels()));
  }
  Imf::StdOSStream stream;
  {  // The table of rows is written as the file closes.
    Imf::OutputFile file(stream, header, 0);
    file.setFrameBuffer(frame);
    file.writePixels(shape.height());
  }
  return stream.str();
}

Image read_scan_lines(Imf::InputFile& file, std::size_t file_bytes) {
  const Imath::Box2i window = file.header().dataWindow();
  const std::int64_t width = std::int64_t(window.max.x) - window.min.x + 1;
  const std::int64_t height = std::int64_t(window.max.y) - window.min.y + 1;
  check_claimed_size(width, height, file_bytes);
  const auto has = [&](const char* name) {
    return file.header().channels().findChannel(name) != nullptr;
  };
  const bool is_grey = !has("R") && has("Y") && !has("RY");
  if (!is_grey && !(has("R") && has("G") && has("B"))) {
    throw BadPicture("it has no R, G and B channels. Save it as a single RGB layer");
  }
  Image image(int(width), int(height), has("A") ? 4 : 3, SampleType::f32);
  const std::span<float> samples = image.samples<float>();
  Imf::FrameBuffer frame;
  for (int c = 0; c < image.channels(); ++c) {
    frame.insert(is_grey && c == 0 ? "Y" : channel_names[c],
                 Imf::Slice::Make(Imf::FLOAT, &samples[c], window, image.pixel_bytes()));
  }
  file.setFrameBuffer(frame);
  file.readPixels(window.min.y, window.max.y);
  for (std::size_t at = 0; is_grey && at < samples.size(); at += image.channels()) {
    samples[at + 1] = samples[at + 2] = samples[at];
  }
  return image;
}

}  // namespace

Bytes encode_exr(const Image& image, int depth) {
  const std::span<const float> samples = image.samples<float>();
  if (depth == 32 || !survives_as_half(image)) {
    return write_scan_lines(image, samples.data(), Imf::FLOAT);
  }
  const std::vector<half> halves(samples.begin(), samples.end());
  return write_scan_lines(image, halves.data(), Imf::HALF);
}

bool is_exr(std::string_view content) {
  return content.size() >= 4 && Imf::isImfMagic(content.data());
}

Image decode_exr(std::string_view content) {
  // OpenEXR sets memory aside while it opens a file, so it must know the limit too.
  [[maybe_unused]] static const bool once = [] {
    Imf::Header::setMaxImageSize(max_image_side, max_image_side);
    Imf::Header::setMaxTileSize(max_image_side, max_image_side);
    return true;
  }();
  try {
    Imf::StdISStream stream;
    stream.str(std::string(content));
    Imf::InputFile file(stream, 0);
    return read_scan_lines(file, content.size());
  } catch (const Iex::BaseExc& error) {
    std::string_view cause = error.what();
    constexpr std::string_view nameless = "\"(string)\". ";
    if (const auto at = cause.rfind(nameless); at != std::string_view::npos) {
      cause.remove_prefix(at + nameless.size());
    }
    throw BadPicture(fmt::format("{} Copy or save it again", cause));
  }
}

}  // namespace skybake
