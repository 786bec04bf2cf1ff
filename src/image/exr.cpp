#include <IexBaseExc.h>
#include <ImfChannelList.h>
#include <ImfFrameBuffer.h>
#include <ImfHeader.h>
#include <ImfInputFile.h>
#include <ImfOutputFile.h>
#include <ImfStdIO.h>
#include <ImfThreading.h>
#include <ImfVersion.h>
#include <fmt/format.h>
#include <half.h>

#include <algorithm>
#include <array>
#include <cmath>

#include "image/formats.hpp"
#include "support/parallel.hpp"

namespace skybake {
namespace {

constexpr std::array channel_names = {"R", "G", "B", "A"};

/// Half floats overflow above 65,504, and lose their precision below 6e-5.
bool survives_as_half(const BandedImage& picture) {
  float peak = 0;
  double sum = 0;
  std::size_t lit_count = 0;
  picture.for_each_band([&](const Image& band, int /*first_row*/) {
    const std::span<const float> samples = band.samples<float>();
    for (std::size_t at = 0; at < samples.size(); at += band.channels()) {
      const float brightest = std::max({samples[at], samples[at + 1], samples[at + 2]});
      peak = std::max(peak, brightest);
      sum += brightest;
      lit_count += std::size_t(brightest > 0);
    }
  });
  return peak <= HALF_MAX && sum >= HALF_NRM_MIN * double(lit_count);
}

class FileStream : public Imf::OStream {
 public:
  explicit FileStream(std::FILE* file) : Imf::OStream(""), file_(file) {}
  FileStream(const FileStream&) = delete;
  FileStream& operator=(const FileStream&) = delete;
  /// OpenEXR finishes at the table of rows.
  ~FileStream() override { fseeko(file_, end_, SEEK_SET); }

  void write(const char* data, int count) override {
    put(file_, {data, std::size_t(count)});
    end_ = std::max(end_, at_ += count);
  }
  std::uint64_t tellp() override { return at_; }
  void seekp(std::uint64_t at) override { fseeko(file_, at_ = at, SEEK_SET); }

 private:
  std::FILE* file_;
  std::uint64_t at_ = 0;
  std::uint64_t end_ = 0;
};

template <class Sample>
void write_scan_lines(std::FILE* to, const BandedImage& picture, Imf::PixelType type) {
  [[maybe_unused]] static const bool once = [] {
    Imf::setGlobalThreadCount(core_count());
    return true;
  }();
  Imf::Header header(picture.width(), picture.height());
  header.compression() = Imf::ZIP_COMPRESSION;
  header.zipCompressionLevel() = 1;
  const int channels = picture.channels();
  for (int c = 0; c < channels; ++c) header.channels().insert(channel_names[c], Imf::Channel(type));
  FileStream stream(to);
  Imf::OutputFile file(stream, header);
  picture.for_each_band([&](const Image& band, int first_row) {
    const std::vector<Sample> stored(band.samples<float>().begin(), band.samples<float>().end());
    const Imath::Box2i window({0, first_row}, {band.width() - 1, first_row + band.height() - 1});
    Imf::FrameBuffer frame;
    for (int c = 0; c < channels; ++c) {
      frame.insert(channel_names[c],
                   Imf::Slice::Make(type, &stored[c], window, sizeof(Sample) * channels));
    }
    file.setFrameBuffer(frame);
    file.writePixels(band.height());
  });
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

void write_exr(std::FILE* to, const BandedImage& picture, int depth) {
  if (depth == 16 && survives_as_half(picture))
    return write_scan_lines<half>(to, picture, Imf::HALF);
  write_scan_lines<float>(to, picture, Imf::FLOAT);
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
