#include "sequence/describe.hpp"

#include <nlohmann/json.hpp>

#include "sequence/ffmpeg.hpp"
#include "support/json_text.hpp"
#include "support/text.hpp"

namespace skybake {

std::string manifest_head(const Job& job, const Output& output, Studio& studio) {
  const Timeline& timeline = job.timeline;
  nlohmann::ordered_json settings = output.settings();
  settings["time_s"] = timeline.start_s;
  if (timeline.frame_count) settings["frames"] = *timeline.frame_count;
  if (timeline.frame_count || timeline.shutter > 0) settings["fps"] = timeline.fps;
  if (timeline.shutter > 0) {
    settings["shutter"] = timeline.shutter;
    settings["shutter_samples"] = timeline.shutter_samples;
  }
  if (is_video(job.request.output)) {
    settings["format"] = lower_case(job.request.output.extension().string().substr(1));
    settings["video_quality"] = job.video_quality;
  }
  return json_line(
      {{"version", SKYBAKE_VERSION}, {"device", studio.device_name()}, {"settings", settings}});
}

nlohmann::ordered_json frame_members(const Job& job, int frame,
                                     const nlohmann::ordered_json& light) {
  nlohmann::ordered_json members{{"frame", frame}, {"time_s", job.timeline.time_of(frame)}};
  members.update(light);
  return members;
}

}  // namespace skybake
