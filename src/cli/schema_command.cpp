#include <fmt/format.h>

#include <CLI/App.hpp>

#include "cli/commands.hpp"
#include "preset/catalog.hpp"

namespace skybake::cli {

Action schema_command(CLI::App& command) {
  command.description("Print the JSON Schema of presets, for completion in editors");
  const CLI::Option* markdown =
      command.add_flag("--markdown")->description("Print it as a reference to read");
  return [markdown] {
    fmt::print("{}", *markdown ? preset_reference() : preset_schema());
    return 0;
  };
}

}  // namespace skybake::cli
