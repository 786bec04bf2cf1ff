#pragma once

#include <cstdint>
#include <string>

#include "layers/layer.hpp"

namespace skybake::test {

/// A preset with a layer of `type`, whose values come from all over the field tables' ranges. Rules
/// that span fields may still refuse it. A half-clear gradient lies in front, so that no pixel is
/// black unless the renderer replaced a NaN there.
std::string random_preset(const LayerType& type, std::uint64_t seed, bool is_physical);

/// 1, or SKYBAKE_TEST_EFFORT for a longer search.
int test_effort();

}  // namespace skybake::test
