#include "sequence/guard.hpp"

#include "support/digest.hpp"
#include "support/errors.hpp"
#include "support/paths.hpp"

namespace skybake {

Guard::Guard(const Preset& preset, bool force, Ledger* ledger)
    : inputs_(preset.input_files()), force_(force), ledger_(ledger) {
  if (ledger == nullptr) return;
  check(ledger->manifest_path(), NamedBy::user);
  if (force) return;
  for (const Record& record : ledger->read()) {
    if (recipes_.empty() || recipes_.back() != record.recipe) recipes_.push_back(record.recipe);
    for (const Record::File& file : record.files) {
      known_[file.name] = {file.checksum, int(recipes_.size()) - 1};
    }
  }
}

bool Guard::check(const fs::path& file, NamedBy named_by, const std::string& recipe) {
  for (const fs::path& input : inputs_) refuse_to_overwrite(input, {&file, 1});
  check_writable(file);
  std::error_code missing;
  const std::uintmax_t size = fs::file_size(file, missing);
  if (const fs::path folder = folder_of(file); fs::exists(folder)) {
    const std::scoped_lock lock(mutex_);
    folders_.insert(folder);
  }
  // An empty file is what a power cut leaves, and nothing is lost with it.
  if (missing || size == 0 || named_by == NamedBy::user || force_) return false;

  const auto known = ledger_ == nullptr ? known_.end() : known_.find(ledger_->name_of(file));
  if (known != known_.end() && known->second.checksum == digest_of_file(file)) {
    return !recipe.empty() && recipes_[known->second.recipe] == recipe;
  }
  // Another run may have written it since the ledger was read.
  if (ledger_ != nullptr && ledger_->is_ours(file)) return false;
  throw InputError("{}: {}, so it stays. Move it, give another -o, or add --force to replace it.",
                   file.string(),
                   known == known_.end() ? "skybake has no record of making this file"
                                         : "this file has changed since skybake made it");
}

void Guard::sweep() const {
  for (const std::string& folder : folders_) remove_abandoned_files(folder);
}

}  // namespace skybake
