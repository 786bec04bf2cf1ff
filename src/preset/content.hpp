#pragma once

#include <filesystem>
#include <vector>

#include "fields/values.hpp"
#include "preset/document.hpp"
#include "preset/preset.hpp"
#include "preset/sections.hpp"

namespace skybake {

struct Preset::Content {
  struct LayerValues {
    const LayerType* type;
    FieldValues values;
    bool is_sound;  ///< Rules that span fields would mislead where a field was refused.
  };

  TopSection top;
  FieldValues sun;
  FieldValues camera;
  FieldValues display;
  std::vector<LayerValues> layers;
  std::vector<std::filesystem::path> input_files;

  std::vector<const FieldValues*> all_values() const;
  /// Broken rules that span fields go to `problems`.
  Sky evaluate(double time_s, Problems& problems) const;
};

}  // namespace skybake
