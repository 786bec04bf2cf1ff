#pragma once

#include <string>

#include "bake/plan.hpp"

namespace skybake {

/// The format that the extension of `-o` names, or nothing if that is a folder to bake into.
/// Throws InputError if it is neither.
std::string format_of_output(const OutputRequest& request);

/// A `depth` of 0 is the format's default. Throws InputError.
Encoding make_encoding(const std::string& format, int depth);

/// From the extension, `--format`, `--depth` and `--units`, and else from `target`, which is null
/// for a frame. Throws InputError.
Encoding choose_encoding(const OutputRequest& request, const Target* target);

}  // namespace skybake
