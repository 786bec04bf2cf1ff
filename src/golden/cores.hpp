#pragma once

#include "support/parallel.hpp"

namespace skybake {

/// One pair of pictures is spread over all cores; of many pairs, each gets one.
enum class Cores { one, all };

inline void for_each_index(std::size_t count, Cores cores,
                           const std::function<void(std::size_t)>& work) {
  if (cores == Cores::all) return parallel_for(count, work);
  for (std::size_t index = 0; index < count; ++index) work(index);
}

}  // namespace skybake
