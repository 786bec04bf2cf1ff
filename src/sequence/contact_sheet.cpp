#include "sequence/contact_sheet.hpp"

#include <stb_easy_font.h>

#include <algorithm>
#include <nlohmann/json.hpp>

#include "image/codec.hpp"
#include "image/paste.hpp"
#include "sequence/describe.hpp"
#include "sequence/frame_writer.hpp"
#include "sequence/guard.hpp"
#include "support/errors.hpp"
#include "support/interrupt.hpp"

namespace skybake {
namespace {

constexpr ivec2 usual_cell_size(480, 270);
constexpr int gap_px = 6;
constexpr int text_height = 12;  // In the font's own pixels.
constexpr std::uint8_t paper_code = 24;
constexpr std::uint8_t ink_code = 225;

void paint_grey(Image& sheet, ivec2 from, ivec2 to, std::uint8_t code) {
  for (int y = from.y; y < to.y; ++y) {
    for (int x = from.x; x < to.x; ++x) {
      std::uint8_t* const pixel = sheet.pixel<std::uint8_t>(x, y);
      std::fill_n(pixel, 3, code);
      if (sheet.channels() == 4) pixel[3] = 255;
    }
  }
}

/// Text that is too wide loses its start, since a sweep's value comes last.
void paint_label(Image& sheet, std::string text, ivec2 at, int width_px, int scale) {
  std::ranges::replace_if(
      text, [](char each) { return each < ' ' || each > '~'; }, '?');
  while (stb_easy_font_width(text.data()) * scale > width_px) text.erase(0, 1);
  struct Corner {
    float x, y, z;
    std::uint32_t color;
  };
  std::vector<Corner> corners(64 * text.size());
  const std::size_t quads = stb_easy_font_print(0, 0, text.data(), nullptr, corners.data(),
                                                int(corners.size() * sizeof(Corner)));
  const auto place = [&](const Corner& corner) { return at + scale * ivec2(corner.x, corner.y); };
  for (std::size_t quad = 0; quad < quads; ++quad) {
    paint_grey(sheet, place(corners[4 * quad]), place(corners[4 * quad + 2]), ink_code);
  }
}

/// Near a square, and with full rows if that can be had.
int column_count(int cells) {
  const int least = int(std::ceil(std::sqrt(cells)));
  int best = least;
  for (int columns = least; columns <= least + 2; ++columns) {
    if ((columns - cells % columns) % columns < (best - cells % best) % best) best = columns;
  }
  return best;
}

}  // namespace

Manifest write_contact_sheet(const std::vector<SheetCell>& cells, OutputRequest request,
                             const Timeline& timeline, Studio& studio, Listener& listener) {
  const fs::path& path = request.output;
  const std::optional<ImageFormat> format = format_of(path);
  if (!format || traits_of(*format).is_float || request.depth > 8) {
    throw InputError("{}: a sheet is an 8-bit picture. Use .png, .jpg or .tga.", path.string());
  }
  if (request.size == ivec2(0)) request.size = usual_cell_size;
  if (request.size.y == 0) request.size.y = request.size.x;
  std::vector<Output> outputs;
  for (const SheetCell& cell : cells) {
    outputs.emplace_back(request, cell.preset.at(timeline.start_s));
    Guard(cell.preset, false, nullptr).check(path, NamedBy::user);
  }

  const int count = int(cells.size());
  const int columns = column_count(count);
  const int text_scale = 1 + request.size.x / 400;
  const ivec2 pitch = request.size + ivec2(gap_px, 2 * gap_px + text_height * text_scale);
  const ivec2 size = pitch * ivec2(columns, (count + columns - 1) / columns) + gap_px;
  if (std::max(size.x, size.y) > max_image_side) {
    throw InputError(
        "{}: the sheet would be {}x{} pixels, and the limit is {} a side. Lower --size.",
        path.string(), size.x, size.y, max_image_side);
  }
  Image sheet(size.x, size.y, request.only.empty() ? 3 : 4, SampleType::u8);
  paint_grey(sheet, {0, 0}, size, paper_code);

  Manifest manifest{
      manifest_head({cells.front().preset, request, timeline}, outputs.front(), studio)};
  nlohmann::ordered_json listed;
  listener.on_start(1, cells.size(), 0);
  for (int i = 0; i < count; ++i) {
    throw_if_interrupted();
    nlohmann::ordered_json light;
    const Image view = std::move(
        outputs[i].pictures(studio.renderer(), timeline.skies_of(cells[i].preset, 0), &light)[0]);
    const ivec2 at = pitch * ivec2(i % columns, i / columns) + gap_px;
    paste(view, sheet, at.x, at.y);
    paint_label(sheet, cells[i].label, at + ivec2(0, view.height() + gap_px), view.width(),
                text_scale);
    listed.push_back({{"label", cells[i].label}, {"at", {at.x, at.y}}});
    listed.back().update(light);
    listener.on_steps(1);
  }
  WrittenFrame written;
  written.add(path, encode_image(sheet, *format, 8));
  written.staged.commit();
  manifest.current = {written.record(path, {{"cells", listed}})};
  return manifest;
}

}  // namespace skybake
