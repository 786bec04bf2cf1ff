#include "cli/flag_values.hpp"

#include <algorithm>
#include <array>
#include <optional>

#include "fields/plain_text.hpp"
#include "image/image.hpp"
#include "support/errors.hpp"
#include "support/text.hpp"

namespace skybake::cli {
namespace {

constexpr int most_variants = 256;

/// One flag's text, and how to say what it should have been.
class Typed {
 public:
  Typed(std::string_view flag, std::string_view text, std::string expected)
      : flag_(flag), text_(text), expected_(std::move(expected)) {}

  void require(bool is_right) const {
    if (!is_right) refuse();
  }

  template <class Number>
  Number number(std::string_view part, Number least, Number most) const {
    const std::optional<Number> value = parse_number<Number>(part);
    if (!value || *value < least || *value > most) refuse();
    return *value;
  }
  template <class Number>
  Number number(Number least, Number most) const {
    return number(text_, least, most);
  }

 private:
  [[noreturn]] void refuse() const {
    throw InputError("{} {}: expected {}.", flag_, text_, expected_);
  }

  std::string_view flag_;
  std::string_view text_;
  std::string expected_;
};

std::size_t choice(std::string_view flag, const std::string& text,
                   const std::vector<std::string>& names) {
  const auto found = std::ranges::find(names, lower_case(text));
  if (found == names.end())
    throw InputError("{} {}: unknown. {}", flag, text, suggest(text, names));
  return found - names.begin();
}

Quality quality_of(const JobFlags& flags) {
  if (flags.quality.empty()) return Quality::standard;
  return Quality(choice("--quality", flags.quality, quality_names()));
}

ivec2 size_of(const std::string& text) {
  const Typed typed(
      "--size", text,
      fmt::format("pixels, as in 1024 or 1920x1080, from 1 to {} a side", max_image_side));
  const std::vector<std::string_view> sides = split(text, "xX");
  typed.require(sides.size() <= 2);
  ivec2 size(0);
  for (std::size_t i = 0; i < sides.size(); ++i) {
    size[int(i)] = typed.number(sides[i], 1, max_image_side);
  }
  return size;
}

double fps_of(const std::string& text) {
  const Typed typed("--fps", text, "a rate from 0.00001 to 1000, as in 24, 29.97 or 30000/1001");
  const std::vector<std::string_view> parts = split(text, "/");
  double fps = typed.number(parts[0], 0.0, 1e9);
  if (parts.size() == 2) fps /= typed.number(parts[1], 1e-9, 1e9);
  typed.require(parts.size() <= 2 && fps >= 1e-5 && fps <= 1000);
  return fps;
}

double shutter_of(const JobFlags& flags) {
  if (flags.shutter.empty()) return 0;
  return Typed("--shutter", flags.shutter,
               "a share of the time between frames, from 0 to 1; an angle of 180 degrees is 0.5")
      .number(0.0, 1.0);
}

int shutter_samples_of(const JobFlags& flags) {
  if (flags.shutter_samples.empty()) return shutter_of(flags) > 0 ? 4 << int(quality_of(flags)) : 1;
  if (shutter_of(flags) == 0) throw InputError("--shutter-samples needs --shutter. Add it.");
  return Typed("--shutter-samples", flags.shutter_samples, "2 to 256").number(2, 256);
}

void choose_frames(const JobFlags& flags, Timeline& timeline) {
  if (!timeline.frame_count && !(flags.range.empty() && flags.shard.empty())) {
    throw InputError("{} makes part of a sequence. Add --frames with the whole sequence's length.",
                     flags.range.empty() ? "--shard" : "--range");
  }
  if (!flags.range.empty()) {
    const Typed typed("--range", flags.range, "FIRST:LAST, counted from 0, as in 0:99");
    const std::vector<std::string_view> ends = split(flags.range, ":");
    typed.require(ends.size() == 2);
    timeline.first = typed.number(ends[0], 0, max_frames);
    timeline.last = typed.number(ends[1], timeline.first, max_frames);
  }
  if (!flags.shard.empty()) {
    const Typed typed("--shard", flags.shard, "I/N with I from 0 to N - 1, as in 0/4 to 3/4");
    const std::vector<std::string_view> parts = split(flags.shard, "/");
    typed.require(parts.size() == 2);
    timeline.shard_count = typed.number(parts[1], 1, max_frames);
    timeline.shard = typed.number(parts[0], 0, timeline.shard_count - 1);
  }
}

}  // namespace

OutputRequest request_of(const JobFlags& flags) {
  OutputRequest request = flags.request;
  request.output = flags.output;
  if (!flags.size.empty()) request.size = size_of(flags.size);
  if (!flags.depth.empty()) request.depth = 8 << choice("--depth", flags.depth, {"8", "16", "32"});
  request.in_nits = !flags.units.empty() && choice("--units", flags.units, {"scene", "nits"}) == 1;
  request.quality = quality_of(flags);
  request.shutter_samples = shutter_samples_of(flags);
  return request;
}

Timeline timeline_of(const JobFlags& flags, const Preset& preset) {
  Timeline timeline{.shutter = shutter_of(flags), .shutter_samples = shutter_samples_of(flags)};
  if (!flags.time.empty()) {
    timeline.start_s =
        Typed("--time", flags.time, "seconds, as in 12.5, within 1e12 of 0").number(-1e12, 1e12);
  }
  if (!flags.fps.empty()) timeline.fps = fps_of(flags.fps);
  if (flags.frames == "loop") {
    timeline.frame_count = frames_in_loop(preset, timeline.fps);
  } else if (!flags.frames.empty()) {
    timeline.frame_count =
        Typed("--frames", flags.frames, fmt::format("a count from 1 to {}, or loop", max_frames))
            .number(1, max_frames);
  }
  choose_frames(flags, timeline);
  return timeline;
}

int video_quality_of(const JobFlags& flags) {
  constexpr std::array by_name{50, 80, 95};
  const std::vector<std::string> names = quality_names();
  const std::string& text = flags.video_quality;
  if (text.empty()) return by_name[int(Quality::standard)];
  if (const auto named = std::ranges::find(names, text); named != names.end()) {
    return by_name.at(named - names.begin());
  }
  return Typed("--video-quality", text,
               "1 to 100, where higher is better, or draft, standard or high")
      .number(1, 100);
}

std::vector<std::string> sweep_sets(const std::string& sweep) {
  const Typed typed(
      "--sweep", sweep,
      fmt::format("PATH=FROM:TO:COUNT with up to {} variants, as in sun.elevation_deg=0:30:6",
                  most_variants));
  const std::size_t values_at = sweep.rfind('=') + 1;
  const std::vector<std::string_view> parts = split(std::string_view(sweep).substr(values_at), ":");
  typed.require(values_at > 1 && parts.size() == 3);
  const double from = typed.number(parts[0], -1e300, 1e300);
  const double to = typed.number(parts[1], -1e300, 1e300);
  const int count = typed.number(parts[2], 1, most_variants);
  // A seed takes only whole numbers.
  const bool is_whole = sweep.substr(0, values_at).ends_with("seed=");
  std::vector<std::string> sets;
  for (int i = 0; i < count; ++i) {
    const double value = std::lerp(from, to, i / std::max(count - 1.0, 1.0));
    sets.push_back(sweep.substr(0, values_at) +
                   (is_whole ? fmt::format("{:.0f}", value) : fmt::format("{:.6g}", value)));
  }
  return sets;
}

}  // namespace skybake::cli
