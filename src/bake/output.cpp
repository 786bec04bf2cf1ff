#include "bake/output.hpp"

#include <nlohmann/json.hpp>

#include "bake/manifest.hpp"
#include "bake/memory.hpp"
#include "bake/painter.hpp"
#include "support/errors.hpp"

namespace skybake {
namespace {

Painter sky_painter(const Plan& plan, Renderer& renderer, std::span<const Sky> skies) {
  return {renderer, skies, plan.render, [&](const Sky& sky) { return sheets_of(plan, sky); },
          plan.channels};
}

}  // namespace

Output::Output(const OutputRequest& request, const Sky& sky) {
  Plan plan = make_plan(request, sky);
  if (plan.encoding.is_container() || request.ibl || request.preview) {
    throw InputError("Containers, --ibl and --preview cannot be written yet.");
  }
  jobs_in_memory(plan);
  plan.files = sky_files(plan);
  plan_ = std::make_shared<const Plan>(std::move(plan));
}

const std::vector<fs::path>& Output::files() const { return plan_->files; }
bool Output::is_folder() const { return plan_->is_folder; }
std::size_t Output::job_bytes() const { return bytes_per_job(*plan_); }
int Output::jobs_that_fit() const { return jobs_in_memory(*plan_); }
nlohmann::ordered_json Output::settings() const { return describe_settings(*plan_); }
const fs::path& Output::preview_script() const { return plan_->preview_script; }

nlohmann::ordered_json Output::write(Renderer& renderer, std::span<const Sky> skies,
                                     const FileSink& sink) const {
  const Encoding encoding = plan_->encoding;
  Painter painter = sky_painter(*plan_, renderer, skies);
  for (std::size_t i = 0; i < painter.count(); ++i) {
    sink({plan_->files[i], [encoding, picture = painter.paint(i, encoding.sample_type())] {
            return encode_image(picture, *encoding.picture, encoding.depth);
          }});
  }
  return describe_light(painter.light(), plan_->target);
}

std::vector<Image> Output::pictures(Renderer& renderer, std::span<const Sky> skies,
                                    nlohmann::ordered_json* light) const {
  Painter painter = sky_painter(*plan_, renderer, skies);
  std::vector<Image> pictures;
  for (std::size_t i = 0; i < painter.count(); ++i) {
    pictures.push_back(painter.paint(i, plan_->encoding.sample_type()));
  }
  if (light != nullptr) *light = describe_light(painter.light(), plan_->target);
  return pictures;
}

}  // namespace skybake
