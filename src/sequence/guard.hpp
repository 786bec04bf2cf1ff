#pragma once

#include <mutex>
#include <set>
#include <string>
#include <unordered_map>
#include <vector>

#include "preset/preset.hpp"
#include "sequence/ledger.hpp"

namespace skybake {

enum class NamedBy { user, skybake };

/// Decides, before any work, whether files may be written. No input is ever replaced, and under a
/// name that skybake chose, only what skybake wrote there.
class Guard {
 public:
  /// Without a ledger, no file is known to be ours.
  Guard(const Preset& preset, bool force, Ledger* ledger);

  /// Throws InputError if `file` may not be replaced, and SystemError if it cannot be. Returns
  /// whether it already holds what `recipe` makes. Threads may call this at the same time.
  bool check(const fs::path& file, NamedBy named_by, const std::string& recipe = {});

  /// Removes what killed runs left beside the checked files.
  void sweep() const;

 private:
  struct Known {
    std::string checksum;
    int recipe = 0;  ///< An index into recipes_.
  };

  const std::vector<fs::path>& inputs_;
  bool force_;
  Ledger* ledger_;
  std::unordered_map<std::string, Known> known_;
  std::vector<std::string> recipes_;
  std::mutex mutex_;
  std::set<std::string> folders_;
};

}  // namespace skybake
