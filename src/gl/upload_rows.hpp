#pragma once

#include "gl/texture.hpp"

namespace skybake::gl {

/// Fills some rows of a flat texture or of a cube's face, with samples as Texture::upload() takes.
void upload_rows(Texture& texture, const void* samples, int first_row, int row_count, int face = 0);

}  // namespace skybake::gl
