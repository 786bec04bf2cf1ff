#include "image/banded_image.hpp"

#include <algorithm>
#include <cerrno>
#include <cstring>

#include "image/paste.hpp"
#include "support/interrupt.hpp"

namespace skybake {
namespace {

constexpr int rows_per_band = 128;

std::size_t offset_of_row(int row, const Image& band) {
  return band.pixel_bytes() * band.width() * row;
}

/// Its name goes at once, so that no end of the process can leave it behind.
File nameless_file(const fs::path& beside) {
  StagedFiles never_committed;
  File file(std::fopen(never_committed.reserve(beside).c_str(), "r+be"));
  if (!file) fail_to_write(beside, std::strerror(errno));
  return file;
}

}  // namespace

BandedImage::BandedImage(Image whole)
    : width_(whole.width()),
      height_(whole.height()),
      channels_(whole.channels()),
      type_(whole.type()),
      in_memory_(std::move(whole)) {}

BandedImage::BandedImage(int width, int height, int channels, SampleType type,
                         fs::path scratch_beside)
    : width_(width),
      height_(height),
      channels_(channels),
      type_(type),
      scratch_beside_(std::move(scratch_beside)) {
  if (scratch_beside_.empty()) {
    in_memory_ = Image(width, height, channels, type);
  } else {
    scratch_ = nameless_file(scratch_beside_);
  }
}

Image BandedImage::rows(int first, int count) const {
  throw_if_interrupted();
  Image band(width_, count, channels_, type_);
  const std::span<std::byte> bytes = band.bytes();
  if (!scratch_) {
    std::memcpy(bytes.data(), &in_memory_.bytes()[offset_of_row(first, band)], bytes.size());
  } else if (fseeko(scratch_.get(), offset_of_row(first, band), SEEK_SET) != 0 ||
             std::fread(bytes.data(), bytes.size(), 1, scratch_.get()) != 1) {
    fail_to_write(scratch_beside_, std::strerror(errno));
  }
  return band;
}

void BandedImage::set_rows(int first, const Image& band) {
  const std::span<const std::byte> bytes = band.bytes();
  if (!scratch_) {
    paste(band, in_memory_, 0, first);
  } else if (fseeko(scratch_.get(), offset_of_row(first, band), SEEK_SET) != 0 ||
             std::fwrite(bytes.data(), bytes.size(), 1, scratch_.get()) != 1) {
    fail_to_write(scratch_beside_, std::strerror(errno));
  }
}

void BandedImage::for_each_band(const std::function<void(const Image&, int)>& visit) const {
  for (int first = 0; first < height_; first += rows_per_band) {
    visit(rows(first, std::min(rows_per_band, height_ - first)), first);
  }
}

void BandedImage::edit_whole(const std::function<void(Image&)>& edit) {
  if (!scratch_) return edit(in_memory_);
  Image all = rows(0, height_);
  edit(all);
  set_rows(0, all);
}

Image BandedImage::whole() && { return scratch_ ? rows(0, height_) : std::move(in_memory_); }

}  // namespace skybake
