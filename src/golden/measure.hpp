#pragma once

#include "golden/cores.hpp"
#include "golden/tolerance.hpp"
#include "golden/verdict.hpp"
#include "image/image.hpp"

namespace skybake {

/// Drivers and dithers differ by noise that has no mean, and by lone pixels. A real change has a
/// mean somewhere, or pixels that hang together, or one that is far off. The rules look for those.
Verdict measure(const Image& expected, const Image& actual, const Tolerance& tolerance = {},
                Cores cores = Cores::all);

/// The first NaN or infinity, as a broken rule. `role` names the picture in the message.
std::optional<Finding> find_non_finite(const Image& image, std::string_view role);

}  // namespace skybake
