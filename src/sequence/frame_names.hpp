#pragma once

#include <string>

#include "support/files.hpp"

namespace skybake {

/// A path whose last name holds a run of `#`, which stands for the frame's number.
class FrameNames {
 public:
  /// Throws InputError if it holds none.
  explicit FrameNames(const fs::path& pattern);

  /// Without any closing slash.
  const fs::path& pattern() const { return pattern_; }
  fs::path of(int frame) const;
  /// The page that plays them all.
  fs::path preview_page() const;

 private:
  fs::path pattern_;
  std::string before_;
  std::string after_;
  std::size_t digits_ = 0;
};

/// Whether a path was surely meant as a pattern: one `#` alone may be part of a name.
bool looks_numbered(const fs::path& path);

}  // namespace skybake
