#pragma once

#include "preset/content.hpp"

namespace skybake {

/// Tells the user of each opaque backdrop that covers layers listed before it.
void note_hidden_layers(const Preset::Content& content, const Sky& sky);

}  // namespace skybake
