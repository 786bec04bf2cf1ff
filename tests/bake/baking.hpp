#pragma once

#include <functional>
#include <map>
#include <string>
#include <vector>

#include "bake/output.hpp"
#include "image/cube_file.hpp"
#include "preset/preset.hpp"
#include "tests/support/angles.hpp"

// Bakes in memory, and cube geometry written from the OpenGL specification, apart from src/view.
namespace skybake::test {

struct Baked {
  std::vector<std::string> names;  ///< In the order of writing.
  std::map<std::string, Bytes> files;
  std::map<std::string, double> manifest;  ///< Its numbers, by pointers such as "/sun/color/0".

  Image picture(const std::string& name) const;
  /// Six files from the index `first` on, or the container there.
  Cube cube(std::size_t first = 0) const;
  dvec3 vector(const std::string& pointer) const;
};

/// A bake into the folder "out", of EXR faces unless `format` says otherwise.
OutputRequest bake_request(int side_px, const std::string& format = "exr");
Baked bake(const Preset& preset, const OutputRequest& request,
           const std::vector<double>& times_s = {0});

/// A sky whose colour tells its direction.
Preset direction_sky();
dvec3 direction_shown(const Color& color);

/// Premultiplied linear light.
dvec4 linear_pixel(const Image& picture, ivec2 at);

/// The face (z) and the texel (x, y) that a cube sampler reads.
ivec3 select_texel(const dvec3& vector, int side_px);
/// The inverse, which also reaches past a face's edges.
dvec3 texel_vector(ivec3 texel, int side_px);
double exact_solid_angle(ivec2 texel, int side_px);
Color texel_color(const Cube& cube, ivec3 texel);

using TexelVisitor = std::function<void(const dvec3& direction, double solid_angle, const Color&)>;
void for_each_texel(const Cube& cube, const TexelVisitor& visit);
Cube make_cube(int side_px, const std::function<Color(const dvec3&)>& radiance);
Color total_energy(const Cube& cube);
dvec3 centre_of_energy(const Cube& cube);

/// The largest, over the twelve edges, of the mean step across it over the mean step beside it.
double worst_seam(const Cube& cube);

}  // namespace skybake::test
