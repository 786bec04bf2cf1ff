#pragma once

#include <functional>
#include <string>

namespace skybake {

/// Receives what users should know of a choice that was made for them. Only `cli` prints, so it
/// sets this, once, before any work starts.
inline std::function<void(const std::string&)> note = [](const std::string&) {};

}  // namespace skybake
