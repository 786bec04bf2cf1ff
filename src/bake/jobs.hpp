#pragma once

#include <vector>

#include "bake/output.hpp"
#include "bake/plan.hpp"
#include "image/cube_file.hpp"

// Pixels on their way to a file. All the work is left to the thread that runs the job.
namespace skybake {

FileJob picture_job(const fs::path& path, BandedImage picture, const Encoding& encoding);

enum class Mips { as_given, made_from_base };

/// A KTX2 or DDS file.
FileJob container_job(const fs::path& path, std::vector<BandedCube> levels, Mips mips,
                      const Encoding& encoding, const Target& target);

}  // namespace skybake
