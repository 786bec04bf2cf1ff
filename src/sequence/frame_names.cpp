#include "sequence/frame_names.hpp"

#include "image/codec.hpp"
#include "sequence/ffmpeg.hpp"
#include "support/errors.hpp"
#include "support/text.hpp"

namespace skybake {
namespace {

fs::path without_closing_slash(const fs::path& path) {
  return path.has_filename() ? path : path.parent_path();
}

}  // namespace

FrameNames::FrameNames(const fs::path& pattern) : pattern_(without_closing_slash(pattern)) {
  const std::string name = pattern_.filename();
  const std::size_t end = name.rfind('#') + 1;
  if (end == 0) {
    const std::string stem = pattern_.stem();
    throw InputError(
        "{}: --frames needs #### in the last name, for the frame's number, or a video's "
        "extension ({}). Try -o '{}_####{}'.",
        pattern.string(), join(video_extensions()),
        (pattern_.parent_path() / stem.substr(0, stem.find('%'))).string(),
        is_picture(pattern_) || !pattern_.has_extension() ? pattern_.extension().string() : ".png");
  }
  const std::size_t start = name.find_last_not_of('#', end - 1) + 1;
  before_ = pattern_.parent_path() / name.substr(0, start);
  after_ = name.substr(end) + (pattern.has_filename() ? "" : "/");
  digits_ = end - start;
}

fs::path FrameNames::of(int frame) const {
  return fmt::format("{}{:0{}}{}", before_, frame, digits_, after_);
}

fs::path FrameNames::preview_page() const { return before_ + "preview.html"; }

bool looks_numbered(const fs::path& path) {
  return without_closing_slash(path).filename().string().find("##") != std::string::npos;
}

}  // namespace skybake
