#include "bake/fringes.hpp"

#include <algorithm>
#include <deque>
#include <vector>

namespace skybake {
namespace {

// A breadth-first flood from the pixels that show.
template <class Sample>
void flood_color(std::span<Sample> samples, std::size_t width) {
  const std::size_t count = samples.size() / 4;
  std::vector<bool> has_color(count);
  for (std::size_t at = 0; at < count; ++at) has_color[at] = samples[4 * at + 3] > 0;

  std::deque<std::uint32_t> frontier;
  const auto pass_on = [&](std::size_t from) {
    const std::size_t x = from % width;
    for (const std::size_t to :
         {x > 0 ? from - 1 : from, x + 1 < width ? from + 1 : from, from - width, from + width}) {
      if (to >= count || has_color[to]) continue;
      std::copy_n(&samples[4 * from], 3, &samples[4 * to]);
      has_color[to] = true;
      frontier.push_back(to);
    }
  };
  for (std::size_t at = 0; at < count; ++at) {
    if (samples[4 * at + 3] > 0) pass_on(at);
  }
  for (; !frontier.empty(); frontier.pop_front()) pass_on(frontier.front());
}

}  // namespace

void color_clear_pixels(BandedImage& picture) {
  if (picture.channels() != 4 || picture.type() == SampleType::f32) return;
  picture.edit_whole([](Image& whole) {
    if (whole.type() == SampleType::u8)
      return flood_color(whole.samples<std::uint8_t>(), whole.width());
    flood_color(whole.samples<std::uint16_t>(), whole.width());
  });
}

}  // namespace skybake
