#pragma once

#include <functional>

#include "image/image.hpp"
#include "support/files.hpp"

namespace skybake {

/// A picture that is read and written a band of rows at a time, so that it need not be in memory.
/// One thread at a time may use it, even to read.
class BandedImage {
 public:
  BandedImage() = default;
  explicit BandedImage(Image whole);
  /// To be filled by set_rows(). It is kept in a file with no name, in the folder of
  /// `scratch_beside`, or in memory if that is empty.
  BandedImage(int width, int height, int channels, SampleType type, fs::path scratch_beside);

  /// Another square to be filled, with the same channels and kept in the same way.
  BandedImage sibling(int side, SampleType type) const {
    return {side, side, channels_, type, scratch_beside_};
  }

  int width() const { return width_; }
  int height() const { return height_; }
  int channels() const { return channels_; }
  SampleType type() const { return type_; }

  Image rows(int first, int count) const;
  void set_rows(int first, const Image& band);
  /// From the top down. A band is a few megabytes.
  void for_each_band(const std::function<void(const Image& band, int first_row)>& visit) const;

  // These need memory for all of it.

  void edit_whole(const std::function<void(Image&)>& edit);
  Image whole() &&;

 private:
  int width_ = 0;
  int height_ = 0;
  int channels_ = 3;
  SampleType type_ = SampleType::u8;
  fs::path scratch_beside_;
  File scratch_;
  Image in_memory_;
};

}  // namespace skybake
