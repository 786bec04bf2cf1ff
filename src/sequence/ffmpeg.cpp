#include "sequence/ffmpeg.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <sstream>

#include "support/text.hpp"

namespace skybake {
namespace {

constexpr std::array<std::string_view, 5> extensions{".mp4", ".webm", ".ogv", ".mov", ".gif"};

std::size_t index_of(const fs::path& path) {
  return std::ranges::find(extensions, lower_case(path.extension().string())) - extensions.begin();
}

/// A codec's own scale, on which `worst` is quality 0 and `best` is 100.
long on_scale(const Video& video, double worst, double best) {
  return std::lround(worst + (best - worst) * video.quality / 100);
}

/// Converts with the matrix that the tags name. Left alone, ffmpeg would use BT.601 and tag
/// nothing, and players would assume BT.709. ProRes takes the tags of each frame, the rest those of
/// the stream.
std::string to_yuv(std::string_view before, std::string_view matrix, std::string_view format) {
  return fmt::format(
      "-vf {0}scale=out_color_matrix={1}:out_range=tv:flags=area+accurate_rnd+full_chroma_inp,"
      "format={2},setparams=colorspace={1}:range=tv:color_primaries=bt709:color_trc=iec61966-2-1 "
      "-colorspace {1} -color_range tv -color_primaries bt709 -color_trc iec61966-2-1",
      before, matrix, format);
}

std::string mp4_options(const Video& video) {
  const ivec2 size = video.stored_size();
  const ivec2 added = size - video.size;
  const std::string padding =
      added == ivec2(0) ? ""
                        : fmt::format("pad={}:{},fillborders=right={}:bottom={}:mode=smear,",
                                      size.x, size.y, added.x, added.y);
  // A quantiser of 0 would be lossless, which few players take. Mode 3 keeps dark skies smooth.
  return to_yuv(padding, "bt709", "yuv420p") +
         fmt::format(" -c:v libx264 -preset faster -crf {} -aq-mode 3 -movflags +faststart -f mp4",
                     on_scale(video, 44, 9));
}

/// ProRes, from Proxy (0) to HQ (3), or 4444 (4).
std::string mov_options(const Video& video) {
  // At an odd width the faster coder refuses, and the other leaves a green edge in 4:2:2.
  const bool is_odd = video.size.x % 2 != 0;
  const bool is_4444 = is_odd || video.has_alpha;
  const char* const opaque_pixels = is_4444 ? "yuv444p10le" : "yuv422p10le";
  return to_yuv("", "bt709", video.has_alpha ? "yuva444p10le" : opaque_pixels) +
         fmt::format(" -c:v {} -profile:v {} -movflags +write_colr -f mov",
                     is_odd ? "prores_ks" : "prores_aw",
                     is_4444 ? 4 : std::min(video.quality / 25, 3));
}

/// ffmpeg drops Theora frames in which nothing moved, so a calm sky would end early unless its last
/// frame is a key frame.
std::size_t theora_key_interval(const Video& video) {
  const std::size_t last = std::max<std::size_t>(video.frame_count - 1, 1);
  std::size_t interval = std::min<std::size_t>(last, 48);
  while (last % interval != 0) ++interval;
  return interval;
}

std::string gif_options(const Video& video) {
  // One palette keeps still parts still, but ffmpeg must hold every frame to find it.
  const bool shares_palette = 4.0 * video.size.x * video.size.y * double(video.frame_count) < 1e9;
  return fmt::format(
      "-vf split[a][b];[a]palettegen=max_colors={}:stats_mode={}[p];"
      "[b][p]paletteuse=dither=bayer:bayer_scale=4:new={} -loop 0 -f gif",
      std::min(on_scale(video, 16, 316), 256L), shares_palette ? "full" : "single",
      int(!shares_palette));
}

std::string codec_options(const Video& video) {
  switch (video.container) {
    case Container::mp4:
      return mp4_options(video);
    case Container::webm:
      return to_yuv("", "bt709", video.has_alpha ? "yuva420p" : "yuv420p") +
             fmt::format(" -c:v libvpx-vp9 -crf {} -b:v 0 -row-mt 1 -cpu-used 4 -f webm",
                         on_scale(video, 63, 4));
    case Container::ogv:  // Theora is always BT.601.
      return to_yuv("", "bt470bg", "yuv420p") + fmt::format(" -c:v libtheora -q:v {} -g {} -f ogg",
                                                            std::min(on_scale(video, 1, 12), 10L),
                                                            theora_key_interval(video));
    case Container::mov:
      return mov_options(video);
    case Container::gif:
      break;
  }
  return gif_options(video);
}

}  // namespace

std::vector<std::string> video_extensions() { return {extensions.begin(), extensions.end()}; }

bool is_video(const fs::path& path) { return index_of(path) < extensions.size(); }
Container container_of(const fs::path& path) { return Container(index_of(path)); }

std::vector<std::string> ffmpeg_command(const Video& video, const fs::path& path) {
  const char* const pixels = video.is_16_bit ? (video.has_alpha ? "rgba64" : "rgb48")
                                             : (video.has_alpha ? "rgba" : "rgb24");
  std::istringstream words(fmt::format(
      "ffmpeg -nostdin -loglevel error -y -f rawvideo -pix_fmt {} -video_size {}x{} -framerate {} "
      "-i pipe:0 {} -fflags +bitexact",
      pixels, video.size.x, video.size.y, video.fps, codec_options(video)));
  std::vector<std::string> command;
  for (std::string word; words >> word;) command.push_back(word);
  command.push_back("file:" + path.string());  // Never an option or another protocol.
  return command;
}

}  // namespace skybake
