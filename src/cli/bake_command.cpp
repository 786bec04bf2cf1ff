#include "cli/job_flags.hpp"

namespace skybake::cli {

Action bake_command(CLI::App& command) {
  return job_command(
      command, OutputKind::bake,
      {.description = "Draw the whole sky, as cube faces, a panorama or a cube map",
       .output =
           "A folder, or one png, jpg, tga, exr, hdr, ktx2 or dds file; with --frames, either "
           "with #### in its name, or a video",
       .size = "A face's side in pixels (1024); a panorama is 4N by 2N, or WxH",
       .examples = R"(Examples:
  skybake bake day -o sky
  skybake bake day -o Assets/Sky --target unity --size 2048
  skybake bake day -o sky.exr --size 4096x2048
  skybake bake day -o sky.ktx2 --ibl
  skybake bake day -o 'sky_####' --frames 60 --preview
)"});
}

}  // namespace skybake::cli
