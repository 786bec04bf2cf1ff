#include "layers/image/unfold.hpp"

#include <algorithm>

#include "image/codec.hpp"
#include "image/cube_file.hpp"
#include "layers/image/joins.hpp"
#include "support/errors.hpp"
#include "support/parallel.hpp"
#include "support/text.hpp"
#include "view/targets.hpp"

namespace skybake {
namespace {

using Kind = Layout::Kind;

/// Vulkan's convention, which DDS files share, is also what an image viewer shows: faces are not
/// mirrored, north is on pz, and a panorama's centre is east.
const Target& target_of(const ImageSource& source) {
  if (!source.target.empty()) return target_named(source.target);
  return target_named(source.naming == Naming::quake ? "quake" : "vulkan");
}

CubePieces whole_faces(const std::vector<Image>& images, const FaceSet& faces) {
  CubePieces pieces;
  for (std::size_t i = 0; i < pieces.size(); ++i)
    pieces[i] = Piece::whole(images[i], faces[i].axes);
  return pieces;
}

std::string describe(const Arrangement& arrangement, const std::vector<fs::path>& files) {
  constexpr std::array places{"north", "east", "south", "west", "up", "down"};
  std::array<std::string, 6> parts;
  for (std::size_t i = 0; i < files.size(); ++i) {
    const dvec3 centre = arrangement.faces[i].axes[2];
    const long place = centre.y == 0  ? std::lround(azimuth_deg_of(centre) / 90) % 4
                       : centre.y > 0 ? 4
                                      : 5;
    const std::string& change = arrangement.changes[i];
    parts[place] = fmt::format("{} {}{}", files[i].filename().string(), places[place],
                               change.empty() ? "" : " (" + change + ")");
  }
  return fmt::format("{}: the edges join best with {}.", files[0].parent_path().string(),
                     join(parts));
}

CubePieces place_faces(const ImageSource& source, UnfoldedSky& sky) {
  const Target& target = target_of(source);
  CubePieces faces =
      whole_faces(sky.images, source.naming == Naming::compass ? flip_z_faces() : target.faces);
  if (source.naming == Naming::axes || (source.naming == Naming::quake && !source.target.empty()))
    return faces;
  if (source.naming == Naming::words && target.face_prefixes[0].starts_with("left"))
    std::swap(faces[0].axes, faces[1].axes);
  const Arrangement arrangement = arrange_by_edges(faces);
  sky.guess = describe(arrangement, source.files);
  return arrangement.faces;
}

const Layout& layout_of(const ImageSource& source, const Image& image) {
  const std::string file = source.files[0].string();
  if (!source.layout.empty()) {
    const Layout& named = layout_for(target_of(source), source.layout);
    if (named.kind == Kind::tile)
      throw InputError("{}: this is a tile of clouds. Give it to a cloud_plane as its \"texture\".",
                       file);
    if (named.kind == Kind::faces)
      throw InputError("{}: this is one face of a cube. Give the folder, or all six paths.", file);
    return named;
  }
  for (const Layout& layout : layouts()) {
    // Crops and resizes leave real files a few pixels out.
    const double stretch =
        double(image.width()) * layout.extent.y / image.height() / layout.extent.x;
    if (layout.extent != ivec2(1) && std::abs(stretch - 1) < 0.01)
      return layout_for(target_of(source), layout.name);
  }
  throw InputError(
      "{}: {}x{} pixels is not the shape of a panorama (2:1), a cross (4:3, 3:4), a strip (6:1, "
      "1:6) or a grid (3:2, 2:3). {}",
      file, image.width(), image.height(),
      image.width() == image.height()
          ? "For a cube's faces, give their folder."
          : "To stretch it round the sky, give the image layer \"layout\": \"equirect\".");
}

CubePieces cut_grid(const Image& image, const Layout& grid, const FaceSet& faces) {
  const ivec2 size(image.width(), image.height());
  const FaceSet placed = faces_in_grid(faces, grid);
  CubePieces pieces;
  for (std::size_t i = 0; i < pieces.size(); ++i) {
    // Rounded inward: a pixel that two cells share may be half of an empty one.
    const ivec2 origin = (grid.cells[i].at * size + grid.extent - 1) / grid.extent;
    const ivec2 end = (grid.cells[i].at + 1) * size / grid.extent;
    pieces[i] = {&image, glm::min(origin, size - 1), glm::max(end - origin, 1), placed[i].axes};
  }
  return pieces;
}

/// What other tools write in a picture of the same shape. Its name describes it.
std::optional<Layout> variant_of(Layout grid) {
  if (grid.name == "3x2") {
    grid = layout_for(target_named("minecraft"), "3x2");
    grid.name = "in the order of a Minecraft sky";
  } else if (grid.name == "vcross") {
    grid.cells[5].is_turned = false;
    grid.name = "with the last face upright";
  } else if (grid.name == "cross") {
    for (Cell& cell : grid.cells) cell.at.x = (cell.at.x + 1) % 4;
    grid.name = "with the top and bottom in the third column";
  } else {
    return std::nullopt;
  }
  return grid;
}

CubePieces place_grid(const ImageSource& source, const Layout& grid, UnfoldedSky& sky) {
  const CubePieces usual = cut_grid(sky.images[0], grid, target_of(source).faces);
  const std::optional<Layout> variant = source.target.empty() ? variant_of(grid) : std::nullopt;
  if (!variant) return usual;
  const CubePieces other = cut_grid(sky.images[0], *variant, target_of(source).faces);
  if (!is_clearly_better(mismatch_of(other), mismatch_of(usual))) return usual;
  sky.guess = fmt::format("{}: the edges join best {}.", source.files[0].string(), variant->name);
  return other;
}

}  // namespace

UnfoldedSky unfold(const ImageSource& source) {
  UnfoldedSky sky;
  const auto fold = [&](const CubePieces& faces) { sky.pieces.assign(faces.begin(), faces.end()); };
  if (source.files.size() == 6) {
    sky.images.resize(6);
    parallel_for(6, [&](std::size_t i) { sky.images[i] = read_image(source.files[i]); });
    fold(place_faces(source, sky));
  } else if (const Bytes content = read_file(source.files[0]); is_cube_file(content)) {
    for (Image& face : decode_cube(content, source.files[0])) sky.images.push_back(std::move(face));
    fold(whole_faces(sky.images, target_of(source).faces));
  } else {
    const Image& image = sky.images.emplace_back(decode_image(content, source.files[0]));
    if (const Layout& layout = layout_of(source, image); layout.kind == Kind::grid) {
      fold(place_grid(source, layout, sky));
    } else {
      sky.pieces = {
          Piece::whole(image, panorama_view({}, target_of(source).panorama_centre_deg).axes)};
    }
  }
  return sky;
}

}  // namespace skybake
