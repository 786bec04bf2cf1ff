#include "sequence/strays.hpp"

#include <fmt/format.h>

#include "support/text.hpp"

namespace skybake {
namespace {

/// Such as "sky_0010.png to sky_0019.png (10 files)".
std::string describe_files(const std::vector<std::string>& names) {
  if (names.size() <= 4) return join(names);
  return fmt::format("{} to {} ({} files)", names.front(), names.back(), names.size());
}

}  // namespace

void warn_of_strays(const Manifest& manifest, int frame_count, Listener& listener) {
  std::vector<std::string> beyond;
  std::vector<std::string> stale;
  for (const Record& record : manifest.earlier) {
    if (record.frame == Record::preview_frame) continue;
    for (const Record::File& file : record.files) {
      (record.frame >= frame_count ? beyond : stale).push_back(file.name);
    }
  }
  if (!beyond.empty()) {
    listener.on_warning(fmt::format(
        "left by an earlier, longer run, and not part of these {} frames: {}. Delete them before "
        "using the whole folder.",
        frame_count, describe_files(beyond)));
  }
  if (!stale.empty()) {
    listener.on_warning(fmt::format(
        "still as a run with other settings left them: {}.{}", describe_files(stale),
        manifest.is_sequence ? ""
                             : " They may show another sky, so bake them again or delete them."));
  }
}

}  // namespace skybake
