#include "golden/seams.hpp"

#include <fmt/format.h>

#include "golden/difference.hpp"

namespace skybake {
namespace {

/// The texels of a face along its edge with `neighbour`, and those one further in, as two rows.
struct Rim {
  Image outer;
  Image inner;
  ivec2 middle{0};
};

Rim rim_of(const Image& cube, const Face& face, ivec2 cell, int side, const dvec3& neighbour,
           const dvec3& along) {
  const auto in_face = [&](const dvec3& world) { return dvec2(world * face.axes); };
  const dvec2 outward = in_face(neighbour);
  const double reach = (side - 1) / 2.0;
  const auto texel = [&](int i, int depth) {
    const dvec2 offset = outward * (reach - depth) + in_face(along) * (i - reach);
    return cell * side + ivec2(glm::round(offset + reach));
  };
  const auto row = [&](int depth) {
    Image texels(side, 1, cube.channels(), cube.type());
    const std::size_t bytes = cube.pixel_bytes();
    for (int i = 0; i < side; ++i) {
      const ivec2 at = texel(i, depth);
      std::copy_n(&cube.bytes()[(std::size_t(at.y) * cube.width() + at.x) * bytes], bytes,
                  &texels.bytes()[i * bytes]);
    }
    return texels;
  };
  return {row(0), row(std::min(1, side - 1)), texel(side / 2, 0)};
}

/// For each channel.
dvec4 mean_step(const Image& from, const Image& to) {
  const Difference difference(from, to);
  std::vector<float> codes(std::size_t(from.width()) * from.channels());
  difference.row(0, codes);
  dvec4 sum(0);
  for (std::size_t i = 0; i < codes.size(); ++i) {
    sum[int(i) % from.channels()] += std::abs(codes[i]);
  }
  return sum / double(from.width());
}

}  // namespace

Finding seam_finding(const Image& cube, const FaceSet& faces, const Layout& grid,
                     double limit_codes) {
  const FaceSet placed = faces_in_grid(faces, grid);
  const int side = cube.width() / grid.extent.x;
  Finding worst{"seam", "every edge joins", 0, limit_codes};
  for (std::size_t a = 0; a < placed.size(); ++a) {
    for (std::size_t b = 0; b < a; ++b) {
      const dvec3 along = glm::cross(placed[a].axes[2], placed[b].axes[2]);
      if (along == dvec3(0)) continue;
      const Rim one = rim_of(cube, placed[a], grid.cells[a].at, side, placed[b].axes[2], along);
      const Rim other = rim_of(cube, placed[b], grid.cells[b].at, side, placed[a].axes[2], along);
      const dvec4 across = mean_step(one.outer, other.outer);
      const dvec4 inside =
          glm::max(mean_step(one.outer, one.inner), mean_step(other.outer, other.inner));
      for (int c = 0; c < cube.channels(); ++c) {
        const double excess = across[c] - 1.5 * inside[c];
        if (excess <= worst.value) continue;
        worst.value = excess;
        worst.at = one.middle;
        worst.message = fmt::format(
            "{} steps by {:.3g} codes from {} to {}, but by {:.3g} beside that edge, at x {}, y {} "
            "(limit {:.3g})",
            channel_name(c), across[c], placed[b].name, placed[a].name, inside[c], one.middle.x,
            one.middle.y, 1.5 * inside[c] + limit_codes);
      }
    }
  }
  return worst;
}

}  // namespace skybake
