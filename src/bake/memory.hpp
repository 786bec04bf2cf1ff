#pragma once

#include <cstddef>

#include "bake/plan.hpp"

namespace skybake {

/// The most that one file holds while it is drawn and encoded.
std::size_t bytes_per_job(const Plan& plan);

/// How many files may be in hand at once. Throws InputError if memory has no room for one.
int jobs_in_memory(const Plan& plan);

}  // namespace skybake
