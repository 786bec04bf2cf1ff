#include "cli/job_flags.hpp"

namespace skybake::cli {

Action render_command(CLI::App& command) {
  return job_command(
      command, OutputKind::frame,
      {.description = "Draw the camera's view, as a picture, numbered frames or a video",
       .output =
           "A png, jpg, tga, exr or hdr file; with --frames, one with #### in its name, or an "
           "mp4, webm, ogv, mov or gif",
       .size = "In pixels (1920x1080)",
       .examples = R"(Examples:
  skybake render day -o day.png
  skybake render day -o low.exr --set sun.elevation_deg=5 --size 3840x2160
  skybake render day -o 'frames/sky_####.png' --frames 240
  skybake render day -o loop.mp4 --set loop_s=8 --frames loop
  skybake render day -o seeds.png --sweep seed=1:12:12
)"});
}

}  // namespace skybake::cli
