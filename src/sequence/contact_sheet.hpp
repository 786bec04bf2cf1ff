#pragma once

#include <string>
#include <vector>

#include "sequence/job.hpp"

namespace skybake {

struct SheetCell {
  std::string label;
  Preset preset;
};

/// Writes one picture of each cell's camera view, in rows, with its label beneath. The request's
/// `size` is that of one view.
Manifest write_contact_sheet(const std::vector<SheetCell>& cells, OutputRequest request,
                             const Timeline& timeline, Studio& studio, Listener& listener);

}  // namespace skybake
