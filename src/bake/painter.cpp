#include "bake/painter.hpp"

#include <algorithm>

#include "image/paste.hpp"

namespace skybake {

Painter::Painter(Renderer& renderer, std::span<const Sky> skies, const RenderSettings& settings,
                 const SheetsOf& sheets_for, int channels)
    : renderer_(renderer), channels_(channels) {
  for (std::size_t i = 0; i < skies.size(); ++i) {
    sheets_ = sheets_for(skies[i]);
    std::vector<View> views;
    for (const Sheet& sheet : sheets_) {
      for (const Sheet::Part& part : sheet.parts) views.push_back(part.view);
    }
    const FrameLight light = renderer.prepare(skies[i], settings, views);
    if (i == skies.size() / 2) light_ = light;
    if (skies.size() > 1) add_to_means(1.0 / skies.size());
  }
}

void Painter::add_to_means(double weight) {
  means_.resize(sheets_.size());
  for (std::size_t index = 0; index < sheets_.size(); ++index) {
    std::vector<Image>& means = means_[index];
    for (std::size_t part = 0; part < sheets_[index].parts.size(); ++part) {
      const View& view = sheets_[index].parts[part].view;
      Image drawn(view.size.x, view.size.y, channels_, SampleType::f32);
      if (means.size() == part) means.push_back(drawn);
      renderer_.draw(view, drawn);
      const std::span<float> mean = means[part].samples<float>();
      std::ranges::transform(
          mean, drawn.samples<float>(), mean.begin(),
          [share = float(weight)](float sum, float each) { return sum + share * each; });
    }
  }
}

Image Painter::paint(std::size_t index, SampleType type) {
  const Sheet& sheet = sheets_[index];
  Image picture(sheet.size.x, sheet.size.y, channels_, type);
  for (std::size_t part = 0; part < sheet.parts.size(); ++part) {
    const ivec2 origin = sheet.parts[part].origin;
    if (means_.empty()) {
      renderer_.draw(sheet.parts[part].view, picture, origin);
    } else if (const Image mean = std::move(means_[index][part]); type == SampleType::f32) {
      paste(mean, picture, origin.x, origin.y);
    } else {
      renderer_.develop(mean, picture, origin);
    }
  }
  return picture;
}

BandedImage Painter::paint_to_disk(std::size_t index, SampleType type,
                                   const fs::path& scratch_beside) {
  constexpr int rows_per_draw = 512;  // A tile's height.
  const Sheet& sheet = sheets_[index];
  BandedImage picture(sheet.size.x, sheet.size.y, channels_, type, scratch_beside);
  for (int first = 0; first < sheet.size.y; first += rows_per_draw) {
    Image band(sheet.size.x, std::min(rows_per_draw, sheet.size.y - first), channels_, type);
    for (const Sheet::Part& part : sheet.parts) {
      renderer_.draw(part.view, band, part.origin - ivec2(0, first));
    }
    picture.set_rows(first, band);
  }
  return picture;
}

}  // namespace skybake
