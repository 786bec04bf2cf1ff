#pragma once

#include <functional>
#include <string>

#include "preset/preset.hpp"

namespace skybake::cli {

struct Watched {
  std::string preset;  ///< As typed.
  std::function<Preset()> load;
  std::function<void(const Preset&)> run;
  std::function<void()> on_picture_changed;  ///< Some input other than a preset was saved.
};

/// Loads and runs now, and again whenever an input is saved, until interrupted. Bad input is
/// printed and waited out.
[[noreturn]] void watch(const Watched& watched);

}  // namespace skybake::cli
