#include <CLI/App.hpp>
#include <memory>

#include "cli/commands.hpp"
#include "preset/preset.hpp"
#include "support/errors.hpp"
#include "support/text.hpp"

namespace skybake::cli {
namespace {

void check_files(const Sky& sky) {
  std::vector<std::string> problems;
  for (const auto& layer : sky.layers) {
    try {
      if (layer->enabled) layer->check_files(sky.scene);
    } catch (const InputError& error) {
      problems.emplace_back(error.what());
    }
  }
  if (!problems.empty()) throw InputError("{}", join(problems, "\n"));
}

}  // namespace

Action validate_command(CLI::App& command) {
  struct Options {
    std::vector<std::string> presets;
    std::vector<std::string> sets;
    bool lists_inputs = false;
  };
  const auto options = std::make_shared<Options>();
  command.description("Check presets and their files without drawing, and list every problem");
  command.add_option("PRESET", options->presets, "Preset files or built-ins' names")
      ->type_name("")
      ->required();
  command.add_option("--set", options->sets, "Change a field first, such as sun.elevation_deg=5")
      ->type_name("PATH=VALUE")
      ->allow_extra_args(false);
  command.add_flag("--inputs", options->lists_inputs,
                   "Print the files that they read, for a build system");
  return [options] {
    std::vector<std::string> problems;
    for (const std::string& preset : options->presets) {
      try {
        const Preset loaded = load_preset(preset, options->sets);
        if (options->lists_inputs) {
          for (const auto& file : loaded.input_files()) {
            fmt::print("{}\n", std::filesystem::absolute(file).string());
          }
        } else {
          check_files(loaded.at(0));
          fmt::print("{}: valid\n", preset);
        }
      } catch (const InputError& error) {
        problems.emplace_back(error.what());
      }
    }
    if (!problems.empty()) throw InputError("{}", join(problems, "\n"));
    return 0;
  };
}

}  // namespace skybake::cli
