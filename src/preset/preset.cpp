#include "preset/preset.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "layers/image/source.hpp"
#include "preset/content.hpp"
#include "support/digest.hpp"
#include "support/files.hpp"

namespace skybake {
namespace {

double time_in_loop(double time_s, std::optional<double> loop_s) {
  if (!loop_s) return time_s;
  const double reduced_s = time_s - *loop_s * std::floor(time_s / *loop_s);
  return reduced_s > 0 && reduced_s < *loop_s ? reduced_s : 0;
}

void check_spin(const Rate& spin_dps, const FieldValues& values, const Scene& scene,
                Complaints& complaints) {
  const double turns = spin_dps.integral_per_loop / 360;
  if (!scene.loop_s || std::abs(turns - std::round(turns)) < 1e-6) return;
  const double whole = std::abs(turns) < 1 ? std::copysign(1, turns) : std::round(turns);
  const std::string remedy =
      values.is_keyed("spin_dps")
          ? fmt::format("Multiply the keys' values by {:.10g}", whole / turns)
          : fmt::format("Use spin_dps {:.10g}{}, or loop_s {:.10g}", whole * 360 / *scene.loop_s,
                        std::abs(turns) < 1 ? " or 0" : "", *scene.loop_s * whole / turns);
  complaints.push_back(
      {"spin_dps",
       fmt::format("a spin loops only in whole turns, but this makes {:.7g} in loop_s. {}.", turns,
                   remedy)});
}

// The layer is the last of `sky` so far.
void check_count(const Layer& layer, const Sky& sky, Complaints& complaints) {
  const auto count = std::ranges::count_if(
      sky.layers, [&](const auto& other) { return other->enabled && other->type == layer.type; });
  if (const std::optional<int> most = layer.type->most_in_a_sky; most && count > *most) {
    complaints.push_back({"type", fmt::format("a sky holds at most {} {} layers. Remove or "
                                              "disable one.",
                                              *most, layer.type->name)});
  }
}

template <class Section>
Section section_at(const FieldValues& values, double time_s) {
  Section section;
  values.apply(section.fields(), time_s);
  return section;
}

}  // namespace

std::vector<const FieldValues*> Preset::Content::all_values() const {
  std::vector<const FieldValues*> all{&sun, &camera, &display};
  for (const LayerValues& layer : layers) all.push_back(&layer.values);
  return all;
}

Sky Preset::Content::evaluate(double time_s, Problems& problems) const {
  Sky sky;
  Scene& scene = sky.scene;
  scene.time_s = time_in_loop(time_s, top.loop_s);
  scene.loop_s = top.loop_s;
  scene.seed = top.seed;

  Complaints complaints;
  const auto report = [&](const FieldValues& values) {
    const std::string when = time_s == 0 ? "" : fmt::format("at {:g} s, ", time_s);
    for (const auto& [key, message] : complaints) {
      problems.add(values.place_of(key), when + message);
    }
    complaints.clear();
  };
  const auto sun_now = section_at<SunSection>(sun, scene.time_s);
  const auto is_given = [&](const std::string& key) { return sun.has(key); };
  sun_now.place_in(scene, std::ranges::any_of(forms_of("sun").back(), is_given), complaints);
  check_spin(sun_now.spin_dps, sun, scene, complaints);
  report(sun);
  section_at<CameraSection>(camera, scene.time_s).place_in(sky, complaints);
  report(camera);
  section_at<DisplaySection>(display, scene.time_s).place_in(sky);

  for (const auto& [type, values, is_sound] : layers) {
    Layer& layer = *sky.layers.emplace_back(type->create());
    values.apply(all_fields(layer), scene.time_s);
    if (!layer.enabled || !is_sound) continue;
    layer.check(scene, complaints);
    check_count(layer, sky, complaints);
    check_spin(layer.spin_dps, values, scene, complaints);
    report(values);
  }
  return sky;
}

Sky Preset::at(double time_s) const {
  Problems problems;
  Sky sky = content_->evaluate(time_s, problems);
  problems.throw_if_any();
  return sky;
}

std::optional<double> Preset::loop_s() const { return content_->top.loop_s; }
const std::string& Preset::description() const { return content_->top.description; }
const std::vector<fs::path>& Preset::input_files() const { return content_->input_files; }

std::string Preset::fingerprint() const {
  std::string identity = fmt::format("{} {}", content_->top.seed, loop_s().value_or(0));
  for (const Content::LayerValues& layer : content_->layers) {
    identity += fmt::format(" {}", layer.type->name);
  }
  for (const FieldValues* values : content_->all_values()) {
    identity += "\n{" + values->identity();
    for (const fs::path& path : values->paths()) {
      for (const fs::path& file : files_behind(path)) {
        identity += file.filename().string() + digest(read_file(file));
      }
    }
  }
  return digest(identity);
}

}  // namespace skybake
