#include "golden/edges.hpp"

#include <algorithm>
#include <array>

namespace skybake {
namespace {

/// A row of a picture, with those above and below it.
class Rows {
 public:
  Rows(const Image& image, int y, int channels) : channels_(channels) {
    for (int i = 0; i < 3; ++i) {
      rows_[i].resize(std::size_t(image.width()) * channels);
      read_row(image, std::clamp(y + i - 1, 0, image.height() - 1), channels, rows_[i]);
    }
  }

  double at(int sample) const { return rows_[1][sample]; }

  double distance_outside(double value, int sample) const {
    double least = at(sample);
    double most = least;
    for (const std::vector<float>& row : rows_) {
      for (const int near : {sample - channels_, sample, sample + channels_}) {
        if (near < 0 || near >= std::ssize(row)) continue;
        least = std::min<double>(least, row[near]);
        most = std::max<double>(most, row[near]);
      }
    }
    return std::max({least - value, value - most, 0.0});
  }

 private:
  int channels_;
  std::array<std::vector<float>, 3> rows_;
};

}  // namespace

Extreme peak_beyond_edges(const Difference& difference, double least_codes) {
  const int channels = difference.channels();
  const auto counts = [&](float codes) { return std::abs(codes) > least_codes; };
  std::vector<float> codes(std::size_t(difference.width()) * channels);
  Extreme peak;
  for (int y = 0; y < difference.height(); ++y) {
    difference.row(y, codes);
    if (std::ranges::none_of(codes, counts)) continue;
    const Rows expected(difference.expected(), y, channels);
    const Rows actual(difference.actual(), y, channels);
    for (int i = 0; i < std::ssize(codes); ++i) {
      if (!counts(codes[i]) || actual.at(i) == expected.at(i)) continue;
      const double outside = std::max(expected.distance_outside(actual.at(i), i),
                                      actual.distance_outside(expected.at(i), i));
      const double share = outside / std::abs(actual.at(i) - expected.at(i));
      peak.consider({codes[i] * share, codes[i], i % channels, {i / channels, y}});
    }
  }
  return peak;
}

}  // namespace skybake
