#include <glad/gl.h>

#include <array>
#include <utility>

#include "gl/flat_inputs.hpp"
#include "support/errors.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/gpu.hpp"
#include "tests/support/workspace.hpp"

namespace skybake::test {
namespace {

// PCG3D, from Jarzynski and Olano's paper.
glm::uvec3 reference_hash(glm::uvec3 v) {
  v = v * 1664525U + 1013904223U;
  for (int round = 0; round < 2; ++round) {
    for (int i = 0; i < 3; ++i) v[i] += v[(i + 1) % 3] * v[(i + 2) % 3];
    if (round == 0) v ^= v >> 16U;
  }
  return v;
}

TEST_CASE("the shaders' hash has the reference's bits, for negative and large cells too") {
  gl::Gpu& device = gpu();
  const gl::Texture target({});
  const std::string source = gl::include("common/hash.glsl") + R"(
    uniform ivec3 u_cell;
    out vec4 color;
    void main() { color = vec4(random3(u_cell, 0u), 0.0); })";
  for (const ivec3 cell : {ivec3(0), ivec3(-1, 2, -3), ivec3(2147483647, -2147483647, 16777217)}) {
    device.draw(source, {{"u_cell", cell}}, {&target});
    CHECK(glm::uvec3(target.read()[0] * 16777216.0F) == reference_hash(cell) >> 8U);
  }
}

TEST_CASE("flat inputs replace only reads that can mean one uniform") {
  const gl::Uniforms uniforms{{"u_gain", 1.0},
                              {"u_sun.size", 1.0},
                              {"u_a.size", 1.0},
                              {"u_b.size", 1.0},
                              {"u_axes", dmat3(1)}};
  const std::string source = R"(
    struct Sun { float size; };
    struct Deck { float size; };
    struct Hit { float size; };
    uniform Sun u_sun; uniform Deck u_a; uniform Deck u_b;
    uniform float u_gain; uniform mat3 u_axes;
    float sun(Sun layer) { return layer.size * u_gain; }  // u_gain stays.
    float deck(Deck layer) { return layer.size * u_axes[0].x; }
    float hit(Hit layer) { return layer.size + 1.0; }
  )";
  const gl::FlatInputs flat = gl::with_flat_inputs(source, uniforms, 8);
  CHECK_THAT(flat.fragment_source, mentions("return v_flat0 * v_flat1; }  // u_gain stays."));
  CHECK_THAT(flat.fragment_source, mentions("return layer.size * u_axes[0].x;"));
  CHECK_THAT(flat.fragment_source, mentions("return layer.size + 1.0;"));
  CHECK(flat.original_names.at("u_flat0") == "u_sun.size");
  CHECK(flat.original_names.size() == 2);
}

TEST_CASE("a device that was reset is a system error, and not a black picture") {
  gl::Gpu& device = gpu();
  CHECK_NOTHROW(device.finish());
  const auto real = std::exchange(glad_glGetGraphicsResetStatusARB,
                                  []() -> GLenum { return GL_GUILTY_CONTEXT_RESET_ARB; });
  CHECK_THROWS_AS(device.finish(), SystemError);
  glad_glGetGraphicsResetStatusARB = real;
}

TEST_CASE("devices are listed, and picked by index or name") {
  const Workspace folder;
  CHECK_THAT(folder.skybake("devices").out, mentions("llvmpipe"));
  folder.write("sky.json", R"({"layers": [{"type": "gradient"}]})");
  const std::string render = "render sky.json -o sky.png --size 8x8 --json --device ";
  CHECK_THAT(folder.skybake(render + "LLVM").out, mentions("llvmpipe"));
  CHECK(folder.skybake(render + "0").status == 0);
  const Outcome unknown = folder.skybake(render + "voodoo");
  CHECK(unknown.status == 2);
  CHECK_THAT(unknown.err, mentions("voodoo") && mentions("llvmpipe"));
}

TEST_CASE("with nothing to draw on, the error names the cause and the remedy") {
  const Workspace folder;
  const std::string mesa_only =
      "__EGL_VENDOR_LIBRARY_FILENAMES=/usr/share/glvnd/egl_vendor.d/50_mesa.json ";
  const std::array<std::array<std::string, 3>, 3> cases{{
      {"__EGL_VENDOR_LIBRARY_DIRS=. ", "", "50_mesa.json"},
      {mesa_only + "GALLIUM_DRIVER=softpipe ", "--device software", "4.3"},
      {mesa_only + "LIBGL_ALWAYS_SOFTWARE=1 LIBGL_DRIVERS_PATH=. ", "--device gpu",
       "no suitable device"},
  }};
  for (const auto& [environment, flags, cause] : cases) {
    const Outcome outcome = folder.shell((environment + "skybake bake day -o sky ").append(flags));
    CHECK(outcome.status == 3);
    CHECK_THAT(outcome.err, mentions(cause) && mentions("libgl1-mesa-dri"));
    CHECK(folder.list().empty());
  }
}

}  // namespace
}  // namespace skybake::test
