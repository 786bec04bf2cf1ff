#pragma once

#include <functional>
#include <span>
#include <vector>

#include "bake/sheets.hpp"

namespace skybake {

/// Draws sheets of one sky, or of the mean of several. It needs the renderer to itself.
class Painter {
 public:
  using SheetsOf = std::function<std::vector<Sheet>(const Sky&)>;

  Painter(Renderer& renderer, std::span<const Sky> skies, const RenderSettings& settings,
          const SheetsOf& sheets_for, int channels);
  /// For the sky's own pictures.
  Painter(Renderer& renderer, std::span<const Sky> skies, const Plan& plan)
      : Painter(
            renderer, skies, plan.render, [&](const Sky& sky) { return sheets_of(plan, sky); },
            plan.channels) {}

  std::size_t count() const { return sheets_.size(); }
  /// Of the middle sky.
  const FrameLight& light() const { return light_; }
  // Call one of these once for each sheet.

  Image paint(std::size_t index, SampleType type);
  /// Only for one sky. The picture waits in the folder of `scratch_beside`.
  BandedImage paint_to_disk(std::size_t index, SampleType type, const fs::path& scratch_beside);

 private:
  void add_to_means(double weight);

  Renderer& renderer_;
  int channels_;
  std::vector<Sheet> sheets_;
  FrameLight light_;
  /// Of several skies, for each part of each sheet. Preparing a sky costs too much to do it again
  /// for each sheet.
  std::vector<std::vector<Image>> means_;
};

}  // namespace skybake
