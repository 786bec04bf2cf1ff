#pragma once

#include <cstddef>
#include <string>
#include <vector>

#include "support/files.hpp"
#include "support/math.hpp"

namespace skybake {

enum class Container { mp4, webm, ogv, mov, gif };

/// By extension, in any letter case.
bool is_video(const fs::path& path);
Container container_of(const fs::path& path);
std::vector<std::string> video_extensions();

/// Frames of tightly packed sRGB codes, and what they are to become.
struct Video {
  Container container = Container::mp4;
  ivec2 size{0};
  bool has_alpha = false;
  bool is_16_bit = false;
  double fps = 30;
  std::size_t frame_count = 0;
  int quality = 80;  ///< From 1 to 100.

  /// H.264 as players take it has even sides, so the last row or column may be repeated.
  ivec2 stored_size() const { return container == Container::mp4 ? (size + 1) / 2 * 2 : size; }
};

/// The command that reads the frames from standard input and writes them to `path`.
std::vector<std::string> ffmpeg_command(const Video& video, const fs::path& path);

}  // namespace skybake
