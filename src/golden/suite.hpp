#pragma once

#include <string>
#include <vector>

#include "bake/request.hpp"
#include "golden/tolerance.hpp"
#include "preset/preset.hpp"

namespace skybake {

/// One picture of a suite: a case at one of its times.
struct Shot {
  std::string case_name;
  std::string name;  ///< With the time, if the case lists times.
  Preset preset;
  double time_s = 0;
  OutputRequest request;  ///< Its `output` is the golden.
  Tolerance tolerance;
};

struct Suite {
  fs::path file;
  fs::path goldens;  ///< The folder: sky.json has sky.goldens beside it.
  std::vector<Shot> shots;
};

/// Loads every case's preset too. Throws one InputError that lists every problem.
Suite load_suite(const fs::path& file);

}  // namespace skybake
