#pragma once

#include <filesystem>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "preset/sky.hpp"

namespace skybake {

struct LoadOptions {
  /// `--from`: the convention of a picture or a folder of faces that stands for a preset.
  std::string from_target;
  /// What a relative preset path, and a path in `sets`, starts from. Empty is the current folder.
  std::filesystem::path folder;
};

/// A loaded, merged and checked preset. Copies are cheap, and threads may share one.
class Preset {
 public:
  struct Content;
  explicit Preset(std::shared_ptr<const Content> content) : content_(std::move(content)) {}

  /// Throws InputError if a rule that spans fields is broken at that time.
  Sky at(double time_s) const;

  std::optional<double> loop_s() const;
  const std::string& description() const;

  /// Every file that the preset reads: itself, what it extends, tracks, textures and pictures.
  const std::vector<std::filesystem::path>& input_files() const;

  /// Changes with the preset's values and the content of the files that it uses, but not with
  /// comments, spacing, the order of keys or where the files lie. Reads those files at each call.
  std::string fingerprint() const;

 private:
  std::shared_ptr<const Content> content_;
};

/// `file_or_builtin` is a preset file, a built-in's name, a picture or a folder of faces. `sets`
/// are the PATH=VALUE of `--set`, applied in order. Throws one InputError that lists every problem.
Preset load_preset(const std::string& file_or_builtin, const std::vector<std::string>& sets = {},
                   const LoadOptions& options = {});

/// The same for JSON in memory.
Preset parse_preset(const std::string& json, const std::vector<std::string>& sets = {});

}  // namespace skybake
