#include "golden/tally.hpp"

#include <algorithm>

namespace skybake {
namespace {

/// One row of patches. Samples are summed down each column first, which vectorises.
class Band {
 public:
  Band(const Difference& difference, float cap_codes, int top)
      : difference_(difference),
        cap_(cap_codes),
        top_(top),
        height_(std::min(patch_side_px, difference.height() - top)) {}

  Tally tally(std::uint8_t* is_outlier) {
    if (difference_.rows_are_identical(top_, height_)) return {};
    for (auto* column : {&row_, &sum_, &uncapped_sum_, &unsigned_sum_}) {
      column->resize(std::size_t(difference_.width()) * difference_.channels());
    }
    for (int y = top_; y < top_ + height_; ++y) {
      difference_.row(y, row_);
      const float peak = add_row();
      if (peak > std::abs(tally_.peak.value)) locate_peak(y, peak);
      if (peak > cap_) mark_outliers(is_outlier + std::size_t(y) * difference_.width());
    }
    for (int left = 0; left < difference_.width(); left += patch_side_px) add_patch(left);
    return tally_;
  }

 private:
  /// Returns the row's largest magnitude.
  float add_row() {
    const float* row = row_.data();
    float* sum = sum_.data();
    float* uncapped_sum = uncapped_sum_.data();
    float* unsigned_sum = unsigned_sum_.data();
    const std::size_t count = row_.size();
    const float cap = cap_;
    float peak = 0;
#pragma omp simd reduction(max : peak)
    for (std::size_t i = 0; i < count; ++i) {
      const float size = std::abs(row[i]);
      const float capped = size < cap ? size : cap;
      sum[i] += std::copysign(capped, row[i]);
      uncapped_sum[i] += row[i];
      unsigned_sum[i] += capped;
      peak = peak > size ? peak : size;
    }
    return peak;
  }

  void locate_peak(int y, float peak) {
    const auto found = std::ranges::find(row_, peak, [](float codes) { return std::abs(codes); });
    const auto [x, channel] = std::div(int(found - row_.begin()), difference_.channels());
    tally_.peak = {*found, *found, channel, {x, y}};
  }

  void mark_outliers(std::uint8_t* is_outlier) {
    const int channels = difference_.channels();
    const int width = difference_.width();
    const float cap = cap_;
    const float* pixel = row_.data();
    std::size_t count = 0;
    for (int x = 0; x < width; ++x, pixel += channels) {
      const float color = std::max({std::abs(pixel[0]), std::abs(pixel[1]), std::abs(pixel[2])});
      count += is_outlier[x] = std::uint8_t(std::max(color, std::abs(pixel[channels - 1])) > cap);
    }
    tally_.outlier_count += count;
  }

  void add_patch(int left) {
    const int channels = difference_.channels();
    const int width = std::min(patch_side_px, difference_.width() - left);
    // A sliver at the border is too small to average noise away, so it counts as a whole patch.
    const double area = std::min(patch_side_px, difference_.width()) *
                        std::min(patch_side_px, difference_.height());
    const ivec2 centre(left + width / 2, top_ + height_ / 2);
    for (int c = 0; c < channels; ++c) {
      glm::vec3 sums(0);
      for (int i = left * channels + c; i < (left + width) * channels; i += channels) {
        sums += glm::vec3(sum_[i], uncapped_sum_[i], unsigned_sum_[i]);
      }
      tally_.sum[c] += sums[0];
      tally_.uncapped_sum[c] += sums[1];
      tally_.patch.consider({sums[0] / area, sums[1] / area, c, centre});
      tally_.noise.consider({sums[2] / area, sums[2] / area, c, centre});
    }
  }

  const Difference& difference_;
  float cap_;
  int top_;
  int height_;
  std::vector<float> row_, sum_, uncapped_sum_, unsigned_sum_;
  Tally tally_;
};

}  // namespace

Tally tally_of(const Difference& difference, float cap_codes, Cores cores) {
  Tally whole;
  whole.is_outlier.resize(std::size_t(difference.width()) * difference.height());
  std::vector<Tally> bands((difference.height() + patch_side_px - 1) / patch_side_px);
  for_each_index(bands.size(), cores, [&](std::size_t i) {
    bands[i] = Band(difference, cap_codes, int(i) * patch_side_px).tally(whole.is_outlier.data());
  });
  for (const Tally& band : bands) {
    whole.sum += band.sum;
    whole.uncapped_sum += band.uncapped_sum;
    whole.patch.consider(band.patch);
    whole.noise.consider(band.noise);
    whole.peak.consider(band.peak);
    whole.outlier_count += band.outlier_count;
  }
  return whole;
}

}  // namespace skybake
