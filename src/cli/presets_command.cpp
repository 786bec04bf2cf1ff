#include <fmt/format.h>

#include <CLI/App.hpp>
#include <algorithm>
#include <memory>

#include "cli/commands.hpp"
#include "cli/run_flags.hpp"
#include "preset/builtins.hpp"

namespace skybake::cli {

Action presets_command(CLI::App& command) {
  const auto name = std::make_shared<std::string>();
  command.description("List the built-in presets, or print one to start from");
  command.add_option("NAME", *name, "The preset to print");
  const auto sheet = std::make_shared<JobFlags>();
  CLI::Option* const has_sheet =
      command.add_option("--sheet", sheet->output, "Draw them side by side, into a png or jpg")
          ->type_name("FILE");
  command.add_option("--size", sheet->size, "Of each picture on the sheet (480x270)")
      ->type_name("WxH")
      ->needs(has_sheet);
  command.add_option("--device", sheet->device, "As for render")->needs(has_sheet);
  return [name, sheet] {
    if (!sheet->output.empty()) {
      return run_contact_sheet(*sheet, name->empty() ? builtin_preset_names() : std::vector{*name});
    }
    if (!name->empty()) {
      fmt::print("{}", builtin_preset_text(*name));
      return 0;
    }
    const std::vector<std::string> names = builtin_preset_names();
    const std::size_t width = std::ranges::max(names, {}, &std::string::size).size();
    for (const std::string& each : names) {
      fmt::print("{:{}}  {}\n", each, width, load_preset(each).description());
    }
    return 0;
  };
}

}  // namespace skybake::cli
