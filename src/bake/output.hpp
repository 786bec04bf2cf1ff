#pragma once

#include <functional>
#include <memory>
#include <nlohmann/json_fwd.hpp>
#include <span>
#include <vector>

#include "bake/request.hpp"
#include "render/renderer.hpp"

namespace skybake {

struct Plan;

/// One file that is drawn and waits to be encoded. It owns its pixels.
struct FileJob {
  fs::path path;
  Printer print;  ///< Call it once, on any thread.
};

/// Takes each file as soon as it is drawn. It may block, which bounds the memory in use.
using FileSink = std::function<void(FileJob)>;

/// The files of one instant. Making one is cheap and needs no GL, so make one for each frame.
class Output {
 public:
  /// Throws InputError if the flags disagree with each other or with `sky`, which may be the
  /// preset at any time, or if the work cannot fit in memory or on the disk.
  Output(const OutputRequest& request, const Sky& sky);

  /// Every file that write() hands over, in that order. Each starts with the request's `output`,
  /// or lies beside it.
  const std::vector<fs::path>& files() const;
  /// If so, the request's `output` is a folder, and skybake chose all the names.
  bool is_folder() const;
  /// How many pixels write() draws for the sky's own pictures, given that one sky.
  std::size_t pixel_count(const Sky& sky) const;
  /// How many jobs may be alive at once, the one being drawn included. At least 1.
  int jobs_that_fit() const;

  /// The manifest's `settings`: every choice that decides the files' content, defaults filled in.
  nlohmann::ordered_json settings() const;

  // Both of these average `skies`, which is one sky unless a shutter is open.

  /// Draws the files one after another. Returns this instant's members of the manifest:
  /// `exposure_scale`, `sun`, `moon` and `sh9`, as far as they apply.
  nlohmann::ordered_json write(Renderer& renderer, std::span<const Sky> skies,
                               const FileSink& sink) const;

  /// Draws the sky's pictures alone, in the order of files(), as they would be encoded. If `light`
  /// is given, it receives what write() returns.
  std::vector<Image> pictures(Renderer& renderer, std::span<const Sky> skies,
                              nlohmann::ordered_json* light = nullptr) const;

  /// With `--preview`, the one of files() that preview_page() loads; otherwise empty.
  const fs::path& preview_script() const;
  /// Where a still's preview page belongs, which is not among files().
  fs::path preview_page_path() const;

 private:
  std::shared_ptr<const Plan> plan_;
};

}  // namespace skybake
