#pragma once

#include <algorithm>
#include <optional>
#include <vector>

#include "gl/program.hpp"
#include "layers/context.hpp"
#include "light/painted.hpp"
#include "preset/sky.hpp"
#include "support/random.hpp"
#include "tests/support/gpu.hpp"

// A path tracer that shares only the cloud's density with the renderer.
namespace skybake::test {

/// The extinction of a sky's last layer, a cloud_volume, in a box centred on the camera's column.
class CloudGrid {
 public:
  CloudGrid(const Sky& sky, int columns, double voxel_m) : voxel_m_(voxel_m) {
    gl::Cache cache;
    Lighting lighting;
    supply_vacuum_light(lighting);
    LayerContext context({gpu(), cache, sky.scene, lighting, Quality::high, 0}, *sky.layers.back());
    sky.layers.back()->prepare(context);
    const dvec3 heights_m = std::get<dvec3>(context.members().at("heights_m"));
    size_ = {columns, columns, (heights_m.z - heights_m.y) / voxel_m};
    corner_m_ = {-columns * voxel_m / 2, -columns * voxel_m / 2, heights_m.y - heights_m.x};
    gl::Uniforms uniforms{{"u_corner_m", dvec3(dvec2(corner_m_), 0)}, {"u_voxel_m", voxel_m}};
    gl::add_uniforms(uniforms, context.members(), "u_layer.");
    const gl::Texture volume({size_, gl::Format::r32f, gl::Shape::volume});
    gpu().draw(gl::declare_struct("CloudVolume", context.members()) +
                   "uniform CloudVolume u_layer;\n" +
                   gl::include("layers/cloud_volume/field.glsl") +
                   R"(uniform vec3 u_corner_m;
      uniform float u_voxel_m;
      uniform int u_slice;
      out vec4 out_extinction;
      void main() {
        vec3 point_m = u_corner_m + vec3(u_layer.camera_m.xy, 0) +
                       vec3(gl_FragCoord.xy, float(u_slice) + 0.5) * u_voxel_m;
        vec2 shape = cloud_volume_shape(u_layer, point_m);
        float field_m = cloud_volume_field(u_layer, point_m, shape, cloud_volume_detail(u_layer, 0.0));
        out_extinction = vec4(u_layer.extinction_per_m *
                              saturate(field_m / cloud_volume_edge_m(u_layer, shape.y, 0.0)));
      })",
               uniforms, {&volume});
    per_m_.resize(std::size_t(size_.x) * size_.y * size_.z);
    volume.download(per_m_.data());
    densest_per_m_ = std::ranges::max(per_m_);
  }

  /// Where a photon next scatters, by delta tracking (Woodcock, 1965). Vectors are east, south, up.
  std::optional<dvec3> fly(dvec3 at_m, const dvec3& heading, Random& random) const {
    // Half of the extinction is diffraction, which turns light too little to count.
    const double mean_path_m = 1 / (0.482 * densest_per_m_);
    const double outside_m =
        std::clamp(at_m.z, corner_m_.z, corner_m_.z + size_.z * voxel_m_) - at_m.z;
    if (outside_m * heading.z < 0) return std::nullopt;
    if (outside_m != 0) at_m += heading * (outside_m / heading.z);
    while (true) {
      at_m -= heading * (mean_path_m * std::log(float(1 - random.uniform())));
      const dvec3 at = (at_m - corner_m_) / voxel_m_;
      if (std::min({at.x, at.y, at.z}) < 0 || at.x >= size_.x || at.y >= size_.y ||
          at.z >= size_.z) {
        return std::nullopt;
      }
      const float per_m = per_m_[(std::size_t(at.z) * size_.y + int(at.y)) * size_.x + int(at.x)];
      if (per_m > 0 && random.uniform() * densest_per_m_ < per_m) return at_m;
    }
  }

 private:
  double voxel_m_;
  ivec3 size_{0};
  dvec3 corner_m_{0};
  std::vector<float> per_m_;
  double densest_per_m_ = 0;
};

/// Draine's phase function, as Jendersie and d'Eon (2023) fit it to droplets 10 microns wide.
inline double droplet_phase(double cosine) {
  constexpr double g = 0.5557;
  constexpr double alpha = 22;
  const double spread = 1 + g * g - 2 * g * cosine;
  return (1 - g * g) * (1 + alpha * cosine * cosine) /
         (4 * pi * spread * std::sqrt(spread) * (1 + alpha * (1 + 2 * g * g) / 3));
}

inline dvec3 scattered(const dvec3& heading, Random& random) {
  static const std::vector<double> cosines = [] {
    std::vector<double> equally_likely;
    double share = 0;
    for (int i = 0; i < 20000; ++i) {
      share += droplet_phase(i * 1e-4 - 1) * 2 * pi * 1e-4;
      if (share * 1024 > double(equally_likely.size()) + 0.5)
        equally_likely.push_back(i * 1e-4 - 1);
    }
    return equally_likely;
  }();
  const double cosine = cosines[random.next_bits() % cosines.size()];
  const double turn = random.uniform(0, 2 * pi);
  const dvec3 side = glm::normalize(
      glm::cross(heading, std::abs(heading.z) < 0.9 ? dvec3(0, 0, 1) : dvec3(1, 0, 0)));
  return heading * cosine +
         std::sqrt(1 - cosine * cosine) *
             (side * std::cos(turn) + glm::cross(heading, side) * std::sin(turn));
}

/// One path from the camera: the radiance for a unit of the sun's irradiance, for a unit of
/// radiance from above and from below, and in w, 1 if it met cloud at all.
inline dvec4 trace_path(const CloudGrid& grid, dvec3 heading, const dvec3& to_sun, Random& random) {
  dvec4 sum(0);
  for (auto at_m = grid.fly(dvec3(0), heading, random); at_m;
       at_m = grid.fly(*at_m, heading, random)) {
    if (!grid.fly(*at_m, to_sun, random)) sum.x += droplet_phase(glm::dot(heading, to_sun));
    heading = scattered(heading, random);
    sum.w = 1;
  }
  sum[heading.z > 0 ? 1 : 2] = sum.w;
  return sum;
}

}  // namespace skybake::test
