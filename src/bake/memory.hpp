#pragma once

#include "bake/plan.hpp"

namespace skybake {

/// Sets `waits_on_disk`, for a plan that has its files. Throws InputError if memory or the disk
/// has no room for one file's pixels.
void find_room(Plan& plan);

/// How many files may be in hand at once.
int jobs_in_memory(const Plan& plan);

}  // namespace skybake
