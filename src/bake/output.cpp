#include "bake/output.hpp"

#include <nlohmann/json.hpp>
#include <utility>

#include "bake/fringes.hpp"
#include "bake/ibl.hpp"
#include "bake/jobs.hpp"
#include "bake/manifest.hpp"
#include "bake/memory.hpp"
#include "bake/names.hpp"
#include "bake/painter.hpp"
#include "bake/preview.hpp"

namespace skybake {
namespace {

/// Hands one instant's files to a sink, in the order of Plan::files.
class Writer {
 public:
  Writer(const Plan& plan, Renderer& renderer, std::span<const Sky> skies, const FileSink& sink)
      : plan_(plan), renderer_(renderer), skies_(skies), sink_(sink) {}

  nlohmann::ordered_json write_all() {
    nlohmann::ordered_json members = describe_light(write_sky(), plan_.target);
    if (is_optifine_sky(plan_))
      sink_({next_file(), [text = optifine_properties()](std::FILE* to) { put(to, text); }});
    if (plan_.specular_px > 0) members["sh9"] = describe_harmonics(write_lighting());
    if (plan_.preview_px > 0) write_preview();
    return members;
  }

 private:
  const fs::path& next_file() { return plan_.files.at(written_++); }

  FrameLight write_sky() {
    Painter painter(renderer_, skies_, plan_);
    const Encoding& encoding = plan_.encoding;
    const bool may_serve_again =
        painter.count() == 6 && plan_.channels == 3 &&
        (plan_.face_px == plan_.specular_px || plan_.face_px == plan_.preview_px);
    std::vector<BandedCube> base(1);
    for (std::size_t i = 0; i < painter.count(); ++i) {
      BandedImage picture = plan_.waits_on_disk
                                ? painter.paint_to_disk(i, encoding.sample_type(), plan_.files[0])
                                : BandedImage(painter.paint(i, encoding.sample_type()));
      if (may_serve_again) sky_faces_[i] = picture.rows(0, picture.height());
      if (encoding.is_container()) {
        base[0][i] = std::move(picture);
      } else {
        sink_(picture_job(next_file(), std::move(picture), encoding));
      }
    }
    if (encoding.is_container()) {
      sink_(container_job(next_file(), std::move(base), Mips::made_from_base, encoding,
                          *plan_.target));
    }
    return painter.light();
  }

  std::string optifine_properties() const {
    // Its defaults would add the sky to Minecraft's own, and turn it with the day.
    return "source=./" + plan_.files[0].filename().string() +
           "\nblend=" + (plan_.channels == 4 ? "alpha" : "replace") + "\nrotate=false\n";
  }

  Cube paint_cube(const FaceSet& faces, int side_px, const RenderSettings& settings,
                  SampleType type) {
    if (sky_faces_[0].width() == side_px && sky_faces_[0].type() == type &&
        faces[0].axes == plan_.target->faces[0].axes) {
      return std::exchange(sky_faces_, {});
    }
    Painter painter(
        renderer_, skies_, settings, [&](const Sky&) { return face_sheets(faces, side_px); }, 3);
    Cube cube;
    for (std::size_t i = 0; i < cube.size(); ++i) cube[i] = painter.paint(i, type);
    return cube;
  }

  std::array<Color, 9> write_lighting() {
    const Target& target = *plan_.target;
    Cube radiance = paint_cube(target.faces, plan_.specular_px, plan_.render, SampleType::f32);
    const std::array<Color, 9> harmonics = irradiance_harmonics(radiance, target.faces);
    FilteredSky filtered = prefilter(std::move(radiance), target);
    write_levels(std::move(filtered.specular));
    write_levels({std::move(filtered.irradiance)});
    return harmonics;
  }

  void write_levels(std::vector<Cube> cubes) {
    const Encoding& encoding = plan_.lighting_encoding;
    std::vector<BandedCube> levels(cubes.size());
    for (std::size_t i = 0; i < cubes.size(); ++i) levels[i] = banded(std::move(cubes[i]));
    if (encoding.is_container()) {
      sink_(container_job(next_file(), std::move(levels), Mips::as_given, encoding, *plan_.target));
      return;
    }
    for (BandedCube& level : levels) {
      for (BandedImage& face : level) sink_(picture_job(next_file(), std::move(face), encoding));
    }
  }

  void write_preview() {
    RenderSettings settings = plan_.render;
    settings.in_nits = false;
    sink_(
        {next_file(), [faces = paint_cube(raw_faces(), plan_.preview_px, settings, SampleType::u8),
                       camera = skies_[0].camera](std::FILE* to) {
           put(to, preview_script_of(faces, camera));
         }});
  }

  const Plan& plan_;
  Renderer& renderer_;
  std::span<const Sky> skies_;
  const FileSink& sink_;
  std::size_t written_ = 0;
  Cube sky_faces_;  ///< Kept if lighting or preview may need the same again.
};

}  // namespace

Output::Output(const OutputRequest& request, const Sky& sky) {
  Plan plan = make_plan(request, sky);
  plan.files = name_files(plan);
  find_room(plan);
  if (plan.preview_px > 0) plan.preview_script = plan.files.back();
  plan_ = std::make_shared<const Plan>(std::move(plan));
}

const std::vector<fs::path>& Output::files() const { return plan_->files; }
bool Output::is_folder() const { return plan_->is_folder; }
int Output::jobs_that_fit() const { return jobs_in_memory(*plan_); }
nlohmann::ordered_json Output::settings() const { return describe_settings(*plan_); }
const fs::path& Output::preview_script() const { return plan_->preview_script; }
fs::path Output::preview_page_path() const { return companion_file(*plan_, "preview.html"); }

std::size_t Output::pixel_count(const Sky& sky) const {
  std::size_t count = 0;
  for (const Sheet& sheet : sheets_of(*plan_, sky)) {
    for (const Sheet::Part& part : sheet.parts) {
      count += std::size_t(part.view.size.x) * part.view.size.y;
    }
  }
  return count;
}

nlohmann::ordered_json Output::write(Renderer& renderer, std::span<const Sky> skies,
                                     const FileSink& sink) const {
  return Writer(*plan_, renderer, skies, sink).write_all();
}

std::vector<Image> Output::pictures(Renderer& renderer, std::span<const Sky> skies,
                                    nlohmann::ordered_json* light) const {
  Painter painter(renderer, skies, *plan_);
  std::vector<Image> pictures;
  for (std::size_t i = 0; i < painter.count(); ++i) {
    BandedImage picture(painter.paint(i, plan_->encoding.sample_type()));
    color_clear_pixels(picture);
    pictures.push_back(std::move(picture).whole());
  }
  if (light != nullptr) *light = describe_light(painter.light(), plan_->target);
  return pictures;
}

}  // namespace skybake
