#include "view/face_sets.hpp"

namespace skybake {
namespace {

constexpr dvec3 x(1, 0, 0);
constexpr dvec3 y(0, 1, 0);
constexpr dvec3 z(0, 0, 1);

FaceSet sampled_with(const dmat3& world_from_sampler) {
  FaceSet faces = raw_faces();
  for (Face& face : faces) face.axes = world_from_sampler * face.axes;
  return faces;
}

}  // namespace

// OpenGL 4.6, section 8.13, with the top row uploaded first.
const FaceSet& raw_faces() {
  static const FaceSet faces{{{"px", {-z, -y, x}},
                              {"nx", {z, -y, -x}},
                              {"py", {x, z, y}},
                              {"ny", {x, -z, -y}},
                              {"pz", {x, -y, z}},
                              {"nz", {-x, -y, -z}}}};
  return faces;
}

const FaceSet& flip_z_faces() {
  static const FaceSet faces = sampled_with({x, y, -z});
  return faces;
}

const FaceSet& flip_x_faces() {
  static const FaceSet faces = sampled_with({-x, y, z});
  return faces;
}

const FaceSet& z_up_faces() {
  static const FaceSet faces = sampled_with({x, z, y});
  return faces;
}

const FaceSet& quake_faces() {
  static const FaceSet faces{{{"rt", {z, -y, x}},
                              {"lf", {-z, -y, -x}},
                              {"up", {z, x, y}},
                              {"dn", {z, -x, -y}},
                              {"bk", {x, -y, -z}},
                              {"ft", {-x, -y, z}}}};
  return faces;
}

}  // namespace skybake
