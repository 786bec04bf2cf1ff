#pragma once

#include <cstddef>
#include <functional>

namespace skybake {

/// The cores that this process may use, which a scheduler or taskset can narrow.
int core_count();

/// Calls `work` for each index below `count`, on every core. Rethrows the first failure.
void parallel_for(std::size_t count, const std::function<void(std::size_t)>& work);

}  // namespace skybake
