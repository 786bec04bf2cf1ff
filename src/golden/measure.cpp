#include "golden/measure.hpp"

#include <fmt/format.h>

#include <utility>

#include "golden/edges.hpp"
#include "golden/rounding.hpp"
#include "golden/tally.hpp"

namespace skybake {
namespace {

/// Says "blue is 2 codes too high WHERE".
Finding offset_finding(const char* rule, const Difference& difference, const Extreme& worst,
                       double limit, std::string_view where) {
  const double capped = std::abs(worst.value);
  const double value = capped > limit ? std::max(capped, std::abs(worst.uncapped)) : capped;
  return {rule,
          fmt::format("{} is {} too {} {} (limit {:.3g})", channel_name(worst.channel),
                      difference.describe(value), worst.value > 0 ? "high" : "low", where, limit),
          value, limit, worst.at};
}

std::string place(ivec2 pixel) { return fmt::format("x {}, y {}", pixel.x, pixel.y); }

Finding mean_finding(const Difference& difference, const Tally& tally, const Tolerance& tolerance) {
  const double pixel_count = double(difference.width()) * difference.height();
  // Four standard errors of noise that is as strong as the limit assumes: one code by default.
  const double limit = tolerance.mean * (1 + 16 / std::sqrt(pixel_count));
  const auto worst_of = [&](const dvec4& sum) {
    Extreme worst;
    for (int c = 0; c < 4; ++c) {
      worst.consider({sum[c] / pixel_count, tally.uncapped_sum[c] / pixel_count, c});
    }
    return worst;
  };
  Extreme worst = worst_of(tally.sum);
  // Rounding is slow to look for, and explains half a code at most.
  if (const double excess = std::abs(worst.value) - limit;
      excess > 0 && excess <= 0.5 && !difference.is_float()) {
    worst = worst_of(tally.sum - sum_due_to_rounding(difference));
  }
  Finding finding = offset_finding("mean", difference, worst, limit, "over the whole picture");
  finding.at.reset();
  return finding;
}

/// Counts and clears the outliers that touch `start`, but gives up after `enough`.
std::size_t clear_cluster(std::vector<std::uint8_t>& is_outlier, ivec2 size, ivec2 start,
                          std::size_t enough) {
  const auto take = [&](ivec2 at) {
    return at.x >= 0 && at.y >= 0 && at.x < size.x && at.y < size.y &&
           std::exchange(is_outlier[std::size_t(at.y) * size.x + at.x], 0) != 0;
  };
  take(start);
  std::vector<ivec2> found{start};
  for (std::size_t next = 0; next < found.size() && found.size() < enough; ++next) {
    for (int i = 0; i < 9; ++i) {
      const ivec2 neighbour = found[next] + ivec2(i % 3 - 1, i / 3 - 1);
      if (take(neighbour)) found.push_back(neighbour);
    }
  }
  return std::min(found.size(), enough);
}

Finding cluster_finding(const Difference& difference, Tally& tally, const Tolerance& tolerance) {
  const ivec2 size(difference.width(), difference.height());
  const std::size_t enough = std::max<std::size_t>(20000, std::size_t(tolerance.cluster_px) + 1);
  std::size_t largest = 0;
  ivec2 start(0);
  const std::string_view marks(reinterpret_cast<const char*>(tally.is_outlier.data()),
                               tally.outlier_count > 0 ? tally.is_outlier.size() : 0);
  for (std::size_t at = marks.find(1); at < marks.size() && largest < enough;
       at = marks.find(1, at)) {
    const ivec2 pixel(at % size.x, at / size.x);
    const std::size_t count = clear_cluster(tally.is_outlier, size, pixel, enough);
    if (count <= largest) continue;
    largest = count;
    start = pixel;
  }
  return {"cluster_px",
          fmt::format("{}{} touching pixels are off by more than {}, from {} (limit {:.0f})",
                      largest == enough ? "at least " : "", largest,
                      difference.describe(tolerance.outlier), place(start), tolerance.cluster_px),
          double(largest), tolerance.cluster_px, start};
}

Finding outlier_finding(const Difference& difference, const Tally& tally,
                        const Tolerance& tolerance) {
  constexpr double least_pixel_count = 4000;  // So that a thumbnail may have a few outliers too.
  const double pixel_count = double(difference.width()) * difference.height();
  const double percent = 100 * double(tally.outlier_count) / pixel_count;
  const double limit = tolerance.outlier_percent * std::max(1.0, least_pixel_count / pixel_count);
  return {"outlier_percent",
          fmt::format("{} pixels, {:.3g}% of the picture, are off by more than {} (limit {:.3g}%)",
                      tally.outlier_count, percent, difference.describe(tolerance.outlier), limit),
          percent, limit};
}

Finding noise_finding(const Difference& difference, const Extreme& worst, double limit) {
  return {"noise",
          fmt::format("{} is off by at least {} on average in the patch round {} (limit {:.3g})",
                      channel_name(worst.channel), difference.describe(worst.value),
                      place(worst.at), limit),
          worst.value, limit, worst.at};
}

Finding mismatch_finding(const Image& expected, const Image& actual) {
  if (expected.width() != actual.width() || expected.height() != actual.height()) {
    return {"size", fmt::format("expected {}x{} pixels, but found {}x{}", expected.width(),
                                expected.height(), actual.width(), actual.height())};
  }
  return {"type", fmt::format("the {} picture holds linear floats and the other sRGB codes. Save "
                              "both as one kind",
                              expected.type() == SampleType::f32 ? "expected" : "actual")};
}

}  // namespace

std::optional<Finding> find_non_finite(const Image& image, std::string_view role) {
  if (image.type() != SampleType::f32) return std::nullopt;
  const std::span<const float> samples = image.samples<float>();
  const auto is_bad = [](float sample) { return !std::isfinite(sample); };
  const auto first = std::ranges::find_if(samples, is_bad);
  if (first == samples.end()) return std::nullopt;
  const auto [pixel, channel] = std::div(first - samples.begin(), long{image.channels()});
  const ivec2 at(pixel % image.width(), pixel / image.width());
  const auto count = std::count_if(first, samples.end(), is_bad);
  return Finding{"finite",
                 fmt::format("the {} picture has {} in {} at {} ({} such samples in all)", role,
                             std::isnan(*first) ? "a NaN" : "an infinity",
                             channel_name(int(channel)), place(at), count),
                 double(count), 0, at};
}

Verdict measure(const Image& expected, const Image& actual, const Tolerance& tolerance,
                Cores cores) {
  Verdict verdict;
  if (!Difference::can_compare(expected, actual)) return {{mismatch_finding(expected, actual)}};
  for (const auto& bad :
       {find_non_finite(expected, "expected"), find_non_finite(actual, "actual")}) {
    if (bad) verdict.findings.push_back(*bad);
  }
  if (!verdict.passes()) return verdict;

  const Difference difference(expected, actual, tolerance.max == 0);
  Tally tally = tally_of(difference, float(tolerance.max.value_or(tolerance.outlier)), cores);
  if (tolerance.max) {
    const std::string where = fmt::format("at {}, with {} pixels past the limit",
                                          place(tally.peak.at), tally.outlier_count);
    return {{offset_finding("max", difference, tally.peak, *tolerance.max, where)}};
  }
  const Finding outliers = outlier_finding(difference, tally, tolerance);
  Extreme peak = tally.peak;
  // Edges are slow to look for, so that is done only where it can change the verdict.
  if (std::abs(peak.value) > tolerance.peak && !outliers.fails()) {
    peak = peak_beyond_edges(difference, std::min(tolerance.outlier, tolerance.peak));
  }
  return {{mean_finding(difference, tally, tolerance),
           offset_finding("patch", difference, tally.patch, tolerance.patch,
                          "in the patch round " + place(tally.patch.at)),
           noise_finding(difference, tally.noise, tolerance.noise), outliers,
           cluster_finding(difference, tally, tolerance),
           offset_finding("peak", difference, peak, tolerance.peak, "at " + place(peak.at))}};
}

}  // namespace skybake
