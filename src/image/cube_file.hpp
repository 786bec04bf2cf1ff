#pragma once

#include <array>
#include <span>
#include <string_view>

#include "image/banded_image.hpp"
#include "support/files.hpp"

// The containers that hold a whole cube map: KTX2 and DDS.
namespace skybake {

/// Six squares of one size and kind, in the order px nx py ny pz nz.
using Cube = std::array<Image, 6>;
using BandedCube = std::array<BandedImage, 6>;

BandedCube banded(Cube cube);

// `levels` start with the largest. Depth 8 takes sRGB bytes. Depths 16 and 32 take floats, which
// for 16 must fit in half floats.

void write_ktx2(std::FILE* to, std::span<const BandedCube> levels, int depth);
/// Without `dx10_bytes`, depth 8 is stored as ARGB under the older header.
void write_dds(std::FILE* to, std::span<const BandedCube> levels, int depth, bool dx10_bytes);

bool is_cube_file(std::string_view content);

/// One level of a file in any format that the encoders write; RGB if all of it is opaque. Anything
/// else is an InputError that names the file.
Cube decode_cube(std::string_view content, const fs::path& name, int level = 0);

}  // namespace skybake
