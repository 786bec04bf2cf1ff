#include "tests/bake/baking.hpp"

#include <nlohmann/json.hpp>

#include "image/codec.hpp"
#include "tests/support/gpu.hpp"
#include "tests/support/paths.hpp"

namespace skybake::test {

Image Baked::picture(const std::string& name) const { return decode_image(files.at(name), name); }

Cube Baked::cube(std::size_t first) const {
  const Bytes& content = files.at(names.at(first));
  if (is_cube_file(content)) return decode_cube(content, names[first]);
  Cube faces;
  for (std::size_t i = 0; i < 6; ++i) faces[i] = picture(names.at(first + i));
  return faces;
}

dvec3 Baked::vector(const std::string& pointer) const {
  return {manifest.at(pointer + "/0"), manifest.at(pointer + "/1"), manifest.at(pointer + "/2")};
}

OutputRequest bake_request(int side_px, const std::string& format) {
  return {.kind = OutputKind::bake,
          .output = "out",
          .size = {side_px, 0},
          .target = "opengl",
          .format = format};
}

Baked bake(const Preset& preset, const OutputRequest& request, const std::vector<double>& times_s) {
  static auto* const renderer = new Renderer(gpu());  // Never freed, like the context.
  std::vector<Sky> skies;
  skies.reserve(times_s.size());
  for (const double time_s : times_s) skies.push_back(preset.at(time_s));
  const Output output(request, skies[0]);
  Baked baked;
  nlohmann::ordered_json members = output.write(*renderer, skies, [&](const FileJob& job) {
    baked.files[baked.names.emplace_back(job.path.string())] = printed(job.print);
  });
  members["settings"] = output.settings();
  const nlohmann::ordered_json flat = members.flatten();
  for (const auto& member : flat.items()) {
    if (member.value().is_number()) baked.manifest[member.key()] = member.value();
  }
  return baked;
}

Preset direction_sky() { return load_preset(source_dir() / "tests/bake/direction.json"); }

dvec3 direction_shown(const Color& color) { return glm::normalize(-glm::cos(pi * color)); }

dvec4 linear_pixel(const Image& picture, ivec2 at) {
  dvec4 value(1);
  for (int c = 0; c < picture.channels(); ++c) {
    if (picture.type() == SampleType::f32) {
      value[c] = picture.pixel<float>(at.x, at.y)[c];
    } else {
      value[c] = picture.type() == SampleType::u8
                     ? picture.pixel<std::uint8_t>(at.x, at.y)[c] / 255.0
                     : picture.pixel<std::uint16_t>(at.x, at.y)[c] / 65535.0;
    }
  }
  for (int c = 0; c < 3 && picture.type() != SampleType::f32; ++c) {
    value[c] = linear_from_srgb(value[c]) * value.a;
  }
  return value;
}

// OpenGL 4.6, table 8.19.
ivec3 select_texel(const dvec3& vector, int side_px) {
  const dvec3 size = glm::abs(vector);
  const int axis = size.x >= size.y && size.x >= size.z ? 0 : size.y >= size.z ? 1 : 2;
  const int face = 2 * axis + (vector[axis] < 0 ? 1 : 0);
  const std::array s{-vector.z, vector.z, vector.x, vector.x, vector.x, -vector.x};
  const std::array t{-vector.y, -vector.y, vector.z, -vector.z, -vector.y, -vector.y};
  const ivec2 texel((dvec2(s[face], t[face]) / size[axis] + 1.0) * (side_px / 2.0));
  return {glm::min(texel, side_px - 1), face};
}

dvec3 texel_vector(ivec3 texel, int side_px) {
  const double s = 2 * (texel.x + 0.5) / side_px - 1;
  const double t = 2 * (texel.y + 0.5) / side_px - 1;
  const std::array<dvec3, 6> vectors{
      {{1, -t, -s}, {-1, -t, s}, {s, 1, t}, {s, -1, -t}, {s, -t, 1}, {-s, -t, -1}}};
  return glm::normalize(vectors[texel.z]);
}

double exact_solid_angle(ivec2 texel, int side_px) {
  const auto up_to = [&](int x, int y) {
    const dvec2 corner = 2.0 * dvec2(texel + ivec2(x, y)) / double(side_px) - 1.0;
    return std::atan2(corner.x * corner.y, glm::length(dvec3(corner, 1)));
  };
  return up_to(0, 0) - up_to(0, 1) - up_to(1, 0) + up_to(1, 1);
}

Color texel_color(const Cube& cube, ivec3 texel) { return linear_pixel(cube[texel.z], texel); }

void for_each_texel(const Cube& cube, const TexelVisitor& visit) {
  const int side = cube[0].width();
  for (int y = 0; y < side; ++y) {
    for (int x = 0; x < side; ++x) {
      const double solid_angle = exact_solid_angle({x, y}, side);
      for (int face = 0; face < 6; ++face) {
        visit(texel_vector({x, y, face}, side), solid_angle, texel_color(cube, {x, y, face}));
      }
    }
  }
}

Cube make_cube(int side_px, const std::function<Color(const dvec3&)>& radiance) {
  Cube cube;
  for (int face = 0; face < 6; ++face) {
    cube[face] = Image(side_px, side_px, 3, SampleType::f32);
    for (int i = 0; i < side_px * side_px; ++i) {
      const Color color = radiance(texel_vector({i % side_px, i / side_px, face}, side_px));
      for (int c = 0; c < 3; ++c) cube[face].samples<float>()[3 * i + c] = color[c];
    }
  }
  return cube;
}

Color total_energy(const Cube& cube) {
  Color sum(0);
  for_each_texel(cube, [&](const dvec3&, double solid_angle, const Color& color) {
    sum += solid_angle * color;
  });
  return sum;
}

dvec3 centre_of_energy(const Cube& cube) {
  dvec3 sum(0);
  for_each_texel(cube, [&](const dvec3& direction, double solid_angle, const Color& color) {
    sum += direction * solid_angle * luminance(color);
  });
  return glm::normalize(sum);
}

double worst_seam(const Cube& cube) {
  const int side = cube[0].width();
  std::map<std::pair<int, int>, dvec2> steps;  // Across and beside, by pair of faces.
  for (int face = 0; face < 6; ++face) {
    for (const ivec3 out : {ivec3(1, 0, 0), ivec3(-1, 0, 0), ivec3(0, 1, 0), ivec3(0, -1, 0)}) {
      for (int along = 0; along < side; ++along) {
        const int across = out.x + out.y > 0 ? side - 1 : 0;
        const ivec3 texel = out.x != 0 ? ivec3(across, along, face) : ivec3(along, across, face);
        const ivec3 beyond = select_texel(texel_vector(texel + out, side), side);
        const Color here = texel_color(cube, texel);
        steps[std::minmax(face, beyond.z)] +=
            dvec2(glm::distance(here, texel_color(cube, beyond)),
                  glm::distance(here, texel_color(cube, texel - out)));
      }
    }
  }
  double worst = 0;
  for (const auto& [faces, step] : steps) worst = std::max(worst, step.x / (step.y + 1e-9));
  return worst;
}

}  // namespace skybake::test
