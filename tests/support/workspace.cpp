#include "tests/support/workspace.hpp"

#include <fmt/format.h>
#include <sys/wait.h>

#include <algorithm>
#include <cstdlib>
#include <stdexcept>

#include "support/files.hpp"
#include "tests/support/paths.hpp"

namespace skybake::test {

Workspace::Workspace() {
  std::string pattern = fs::temp_directory_path() / "skybake-test-XXXXXX";
  if (mkdtemp(pattern.data()) == nullptr) throw std::runtime_error("no scratch folder");
  root_ = pattern;
  fs::create_directory(root_ / "work");
}

Workspace::~Workspace() {
  std::error_code ignored;
  fs::remove_all(root_, ignored);
}

fs::path Workspace::write(std::string_view name, std::string_view content) const {
  write_file(*this / name, content);
  return *this / name;
}

std::string Workspace::read(std::string_view name) const { return read_file(*this / name); }

std::vector<std::string> Workspace::list(std::string_view folder) const {
  std::vector<std::string> names;
  for (const auto& entry : fs::directory_iterator(*this / folder)) {
    names.push_back(entry.path().filename());
  }
  std::ranges::sort(names);
  return names;
}

Outcome Workspace::shell(const std::string& line) const {
  const std::string command =
      fmt::format("cd '{0}/work' && PATH='{1}':\"$PATH\" && ({2}\n) >'{0}/out' 2>'{0}/err'",
                  root_.string(), program_path().parent_path().string(), line);
  const int status = std::system(command.c_str());
  return {WEXITSTATUS(status), read_file(root_ / "out"), read_file(root_ / "err")};
}

}  // namespace skybake::test
