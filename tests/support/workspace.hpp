#pragma once

#include <filesystem>
#include <string>
#include <string_view>
#include <vector>

namespace skybake::test {

struct Outcome {
  int status = 0;
  std::string out;
  std::string err;
};

/// A scratch folder in which the real program runs. It is removed with this object.
class Workspace {
 public:
  Workspace();
  Workspace(const Workspace&) = delete;
  Workspace& operator=(const Workspace&) = delete;
  ~Workspace();

  std::filesystem::path operator/(std::string_view name) const { return root_ / "work" / name; }
  std::filesystem::path write(std::string_view name, std::string_view content) const;
  std::string read(std::string_view name) const;
  /// Sorted names of the entries in `folder`, hidden ones included.
  std::vector<std::string> list(std::string_view folder = ".") const;

  /// Runs a shell line here, with `skybake` on the PATH.
  Outcome shell(const std::string& line) const;
  Outcome skybake(const std::string& arguments) const { return shell("skybake " + arguments); }

 private:
  std::filesystem::path root_;
};

}  // namespace skybake::test
