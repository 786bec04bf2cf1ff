#pragma once

#include "gl/gpu.hpp"

namespace skybake::test {

/// The one context that all tests in a process share.
inline gl::Gpu& gpu() {
  static auto* const shared = new gl::Gpu("");  // Never freed: the driver may unload first.
  return *shared;
}

}  // namespace skybake::test
