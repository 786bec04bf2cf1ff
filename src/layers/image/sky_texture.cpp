#include "layers/image/sky_texture.hpp"

#include <algorithm>
#include <functional>

#include "gl/upload_rows.hpp"
#include "support/interrupt.hpp"
#include "view/face_sets.hpp"

namespace skybake {
namespace {

using glm::vec4;

/// A few rows at a time, since a whole copy in floats could be gigabytes.
void fill(gl::Texture& texture, int face, const std::function<void(int y, vec4* row)>& read_row) {
  constexpr int batch_rows = 16;
  const ivec3 size = texture.spec().size;
  std::vector<vec4> rows(std::size_t(size.x) * batch_rows);
  const bool is_packed = texture.spec().format == gl::Format::rgba16;
  std::vector<std::uint16_t> packed(is_packed ? 4 * rows.size() : 0);
  for (int top = 0; top < size.y; top += batch_rows) {
    throw_if_interrupted();
    const int count = std::min(batch_rows, size.y - top);
    for (int i = 0; i < count; ++i) read_row(top + i, &rows[std::size_t(i) * size.x]);
    const float* light = &rows[0].x;
    std::uint16_t* out = packed.data();
    const std::size_t samples = packed.size();
#pragma omp simd
    for (std::size_t i = 0; i < samples; ++i)
      out[i] = std::uint16_t(
          int(light[i] * 65535 + 0.5F));  // NOLINT(bugprone-incorrect-roundings): never negative
    gl::upload_rows(texture, is_packed ? static_cast<const void*>(out) : light, top, count, face);
  }
}

void upload_face(gl::Texture& cube, const Piece& piece) {
  const int side = cube.spec().size.x;
  const auto slot =
      std::ranges::find(raw_faces(), piece.axes[2], [](const Face& face) { return face.axes[2]; });
  // Where a step right and a step down in the texture lead in the piece.
  const dvec2 right(slot->axes[0] * piece.axes);
  const dvec2 down(slot->axes[1] * piece.axes);
  const double reach = (side - 1) / 2.0;
  fill(cube, int(slot - raw_faces().begin()), [&](int y, vec4* row) {
    const dvec2 first = down * (y - reach) - right * reach;
    if (piece.size == ivec2(side)) return piece.read(ivec2(first + reach), ivec2(right), side, row);
    for (int x = 0; x < side; ++x)
      row[x] = piece.sample((first + right * double(x)) * 2.0 / double(side));
  });
}

dvec4 mean_of_row(const Piece& panorama, int y) {
  std::vector<vec4> row(panorama.size.x);
  panorama.read({0, y}, {1, 0}, panorama.size.x, row.data());
  dvec4 sum(0);
  for (const vec4& texel : row) sum += dvec4(texel);
  return sum / double(row.size());
}

/// Leaves the brightest tenth out of each mean, so that the sun does not count as sky.
std::vector<ColorStop> typical_colors(const UnfoldedSky& sky) {
  constexpr int band_count = 45;
  constexpr int grid = 64;
  std::array<std::vector<Color>, band_count> bands;
  for (const Piece& piece : sky.pieces) {
    for (int i = 0; i < grid * grid; ++i) {
      const dvec2 at = (dvec2(ivec2(i % grid, i / grid)) + 0.5) * (2.0 / grid) - 1.0;
      const double elevation_deg =
          sky.is_cube() ? elevation_deg_of(piece.axes * dvec3(at, 1)) : -90 * at.y;
      bands[int((elevation_deg + 90) / 180 * band_count)].emplace_back(piece.sample(at));
    }
  }
  std::vector<ColorStop> stops;
  for (int band = 0; band < band_count; ++band) {
    std::vector<Color>& colors = bands[band];
    std::ranges::sort(colors, {}, luminance);
    colors.resize(colors.size() - colors.size() / 10);
    Color mean(0);
    for (const Color& color : colors) mean += color / double(colors.size());
    stops.push_back({(band + 0.5) * 180 / band_count - 90, mean});
  }
  return stops;
}

}  // namespace

SkyTexture upload_sky(const UnfoldedSky& sky) {
  SampleType deepest = SampleType::u8;
  int side = 1;
  for (const Piece& piece : sky.pieces) {
    deepest = std::max(deepest, piece.image->type());
    side = std::max({side, piece.size.x, piece.size.y});
  }
  // Not an sRGB texture: llvmpipe decodes those only to within half a code.
  const gl::Format format = deepest == SampleType::u8 ? gl::Format::rgba16 : gl::Format::rgba32f;
  const Piece& first = sky.pieces[0];
  SkyTexture uploaded{gl::Texture(
      sky.is_cube()
          ? gl::TextureSpec{{side, side, 6}, format, gl::Shape::cube}
          : gl::TextureSpec{{first.size, 1}, format, gl::Shape::flat, gl::Wrap::repeat_x})};
  uploaded.is_float = deepest == SampleType::f32;
  uploaded.stops = typical_colors(sky);
  if (sky.is_cube()) {
    for (const Piece& piece : sky.pieces) upload_face(uploaded.texture, piece);
    return uploaded;
  }
  fill(uploaded.texture, 0, [&](int y, vec4* row) {
    first.read({0, y}, {1, 0}, first.size.x, row);
  });
  uploaded.centre_deg = azimuth_deg_of(first.axes[2]);
  uploaded.zenith = mean_of_row(first, 0);
  uploaded.nadir = mean_of_row(first, first.size.y - 1);
  return uploaded;
}

}  // namespace skybake
