#include "bake/plan.hpp"

#include <algorithm>

#include "bake/encodings.hpp"
#include "support/errors.hpp"
#include "support/text.hpp"

namespace skybake {
namespace {

constexpr ivec2 usual_frame_size(1920, 1080);
constexpr int usual_face_px = 1024;
constexpr int usual_specular_px = 256;
constexpr int largest_specular_px = 512;
constexpr int largest_preview_px = 1024;

using Kind = Layout::Kind;

const Target& choose_target(const OutputRequest& request) {
  if (!request.target.empty()) return target_named(request.target);
  std::string format = format_of_output(request);
  if (format.empty()) format = lower_case(request.format);
  return target_named(format == "ktx2" ? "vulkan" : format == "dds" ? "directx" : "opengl");
}

const Layout& choose_layout(const OutputRequest& request, const Plan& plan) {
  const bool is_container = plan.encoding.is_container();
  const bool takes_faces = is_container || plan.is_folder;
  std::string name = request.layout;
  if (name.empty()) name = is_container ? "faces" : plan.target->layout;
  if (request.layout.empty() && name == "faces" && !takes_faces) name = "equirect";
  const Layout& layout = layout_for(*plan.target, name);
  if (is_container && layout.kind != Kind::faces) {
    throw InputError("--layout {}: {} holds the six faces of a cube. Use png or exr instead.", name,
                     plan.encoding.name);
  }
  if (!takes_faces && layout.kind == Kind::faces) {
    throw InputError("--layout faces makes six files, but {} is one. Give -o a folder.",
                     plan.output.string());
  }
  return layout;
}

void check_sides(std::int64_t width, std::int64_t height, std::string_view what) {
  if (std::min(width, height) < 1 || std::max(width, height) > max_image_side) {
    throw InputError("--size makes {} of {}x{} pixels, and a side must be 1 to {}. Change it.",
                     what, width, height, max_image_side);
  }
}

ivec2 frame_size(ivec2 asked) {
  if (asked == ivec2(0)) return usual_frame_size;
  const ivec2 size(asked.x, asked.y == 0 ? asked.x : asked.y);
  check_sides(size.x, size.y, "a frame");
  return size;
}

ivec2 bake_size(ivec2 asked, const Layout& layout) {
  const std::string what = layout.kind == Kind::faces ? "faces" : "the layout " + layout.name;
  if (asked.y == 0) {
    const std::int64_t side = asked.x == 0 ? usual_face_px : asked.x;
    check_sides(side * layout.extent.x, side * layout.extent.y, what);
    return int(side) * layout.extent;
  }
  check_sides(asked.x, asked.y, what);
  if (layout.kind != Kind::equirect && asked != asked.x / layout.extent.x * layout.extent) {
    throw InputError("--size {}x{} does not fit {}, of {}x{} squares. Give their side: --size N.",
                     asked.x, asked.y, what, layout.extent.x, layout.extent.y);
  }
  return asked;
}

void check_only(const std::vector<std::string>& only, const Sky& sky) {
  std::vector<std::string> names;
  names.reserve(sky.layers.size());
  for (const auto& layer : sky.layers) names.push_back(layer->name);
  for (const std::string& name : only) {
    const auto found = std::ranges::find(names, name);
    if (found == names.end()) {
      throw InputError("--only: the preset has no layer \"{}\". {}", name, suggest(name, names));
    }
    if (!sky.layers[found - names.begin()]->enabled) {
      throw InputError("--only: the layer \"{0}\" is disabled. Add --set layers.{0}.enabled=true.",
                       name);
    }
  }
}

std::string tiled_layer(const std::vector<std::string>& only, const Sky& sky) {
  std::vector<std::string> planes;
  for (const auto& layer : sky.layers) {
    if (layer->enabled && layer->type->name == "cloud_plane") planes.push_back(layer->name);
  }
  if (planes.empty()) throw InputError("--layout tile needs a cloud_plane layer. Add one.");
  const std::vector<std::string>& chosen = only.empty() ? planes : only;
  if (chosen.size() != 1 || std::ranges::find(planes, chosen[0]) == planes.end()) {
    throw InputError("--layout tile writes one cloud_plane. Give --only with one of: {}.",
                     join(planes));
  }
  return chosen[0];
}

RenderSettings render_settings(const OutputRequest& request, const Plan& plan, const Sky& sky) {
  RenderSettings settings{.quality = request.quality, .only = request.only};
  check_only(request.only, sky);
  if (plan.layout != nullptr && plan.layout->kind == Kind::tile) {
    settings.only = {tiled_layer(request.only, sky)};
  }
  if (request.no_sun) settings.hidden_types.emplace_back("sun");
  if (request.no_moon) settings.hidden_types.emplace_back("moon");
  settings.in_nits = request.in_nits;
  const bool is_physical = std::ranges::any_of(sky.layers, [](const auto& layer) {
    return layer->enabled && layer->type->role == Role::physical_backdrop;
  });
  if (request.in_nits && !is_physical) {
    throw InputError(
        "--units nits needs an atmosphere layer: a painted sky has no physical scale. Add one, or "
        "leave out --units.");
  }
  return settings;
}

int choose_channels(const Plan& plan) {
  if (plan.render.only.empty()) return 3;
  if (plan.encoding.name == "jpg") {
    throw InputError("Layers on their own need alpha, which jpg lacks. Use png, tga or exr.");
  }
  return plan.encoding.name == "hdr" ? 3 : 4;
}

Encoding lighting_encoding(const Plan& plan) {
  if (plan.encoding.sample_type() == SampleType::f32 &&
      (plan.encoding.is_container() || plan.target->lighting_format == "exr")) {
    return plan.encoding;
  }
  const std::string& format =
      plan.encoding.is_container() ? plan.encoding.name : plan.target->lighting_format;
  return make_encoding(format, plan.render.in_nits ? 32 : 16);
}

void plan_extras(const OutputRequest& request, Plan& plan) {
  if (!request.ibl && !request.preview) return;
  if (plan.layout == nullptr || plan.layout->kind == Kind::tile) {
    throw InputError("{} needs a whole sky. Use `skybake bake`, with a layout other than tile.",
                     request.ibl ? "--ibl" : "--preview");
  }
  if (request.ibl) {
    plan.specular_px =
        request.size.x == 0 ? usual_specular_px : std::min(plan.face_px, largest_specular_px);
    plan.lighting_encoding = lighting_encoding(plan);
  }
  if (request.preview) plan.preview_px = std::min(plan.face_px, largest_preview_px);
}

}  // namespace

Plan make_plan(const OutputRequest& request, const Sky& sky) {
  Plan plan{.kind = request.kind, .output = request.output};
  plan.is_folder = format_of_output(request).empty();
  if (request.kind == OutputKind::bake) plan.target = &choose_target(request);
  plan.encoding = choose_encoding(request, plan.target);
  if (request.kind == OutputKind::bake) {
    plan.layout = &choose_layout(request, plan);
    plan.size = bake_size(request.size, *plan.layout);
    plan.face_px = std::max(plan.size.x / plan.layout->extent.x, 1);
  } else {
    plan.size = frame_size(request.size);
  }
  plan.render = render_settings(request, plan, sky);
  plan.channels = choose_channels(plan);
  plan.shutter_samples = request.shutter_samples;
  plan_extras(request, plan);
  return plan;
}

}  // namespace skybake
