#include <fmt/format.h>

#include <CLI/App.hpp>
#include <algorithm>
#include <set>

#include "cli/commands.hpp"
#include "preset/builtins.hpp"
#include "preset/preset.hpp"
#include "preset/sections.hpp"
#include "support/errors.hpp"
#include "view/targets.hpp"

// Answers the scripts in packaging/completion, from the options and the field tables themselves.
namespace skybake::cli {
namespace {

using Words = std::vector<std::string>;

// Tells the script to offer file names too.
const std::string files = ":files";

/// The values that an option's help ends with, as in "For a folder: png (the default), jpg or exr".
Words choices_in(const std::string& help) {
  std::string list;
  int depth = 0;
  for (const char letter : help) {
    depth += letter == '(' ? 1 : 0;
    if (depth == 0) list += letter;
    if (depth == 0 && letter == ':') list.clear();
    depth -= letter == ')' ? 1 : 0;
  }
  Words choices = CLI::detail::split(CLI::detail::find_and_replace(list, " or ", ","), ',');
  for (std::string& choice : choices) CLI::detail::trim(choice);
  const bool are_words = std::ranges::none_of(
      choices, [](const std::string& choice) { return choice.find(' ') != choice.npos; });
  return are_words && choices.size() > 1 ? choices : Words();
}

Sky sky_of(const std::string& preset) {
  try {
    return load_preset(preset).at(0);
  } catch (const InputError&) {
    return {};
  }
}

Words settings_of(const std::string& preset) {
  Words settings;
  const auto add = [&](const std::string& prefix, const FieldTable& table) {
    for (const Field& field : table) settings.push_back(fmt::format("{}{}=", prefix, field.key));
  };
  add("", TopSection().fields());
  add("sun.", SunSection().fields());
  add("camera.", CameraSection().fields());
  add("display.", DisplaySection().fields());
  for (const auto& layer : sky_of(preset).layers) {
    add("layers." + layer->name + ".", all_fields(*layer));
  }
  return settings;
}

Words values_of(const CLI::Option& option, const std::string& preset) {
  const std::string kind = option.get_type_name();
  if (kind.starts_with("PATH=")) return settings_of(preset);
  if (kind == "TARGET") return target_names();
  if (option.check_lname("depth")) return CLI::detail::split(kind, '|');
  if (option.check_lname("only")) {
    Words names;
    for (const auto& layer : sky_of(preset).layers) names.push_back(layer->name);
    return names;
  }
  const bool is_path = kind == "PATH" || kind.starts_with("FILE") || kind.starts_with("DIR");
  return is_path ? Words{files} : choices_in(option.get_description());
}

Words in_command(const CLI::App& command, const Words& typed, const std::string& partial) {
  const CLI::Option* awaiting = nullptr;
  std::string preset;
  for (std::size_t i = 1; i < typed.size(); ++i) {
    const CLI::Option* option =
        typed[i].starts_with('-') ? command.get_option_no_throw(typed[i]) : nullptr;
    if (awaiting == nullptr && !typed[i].starts_with('-')) preset = typed[i];
    awaiting = option != nullptr && option->get_expected_min() > 0 ? option : nullptr;
  }
  if (awaiting != nullptr) return values_of(*awaiting, preset);

  const bool lacks_room =
      !preset.empty() && partial.empty() && command.get_option_no_throw("--output") != nullptr;
  Words words;
  for (const CLI::Option* option : command.get_options()) {
    const std::string name = option->get_name();
    if (option->nonpositional() != (partial.starts_with('-') || lacks_room)) continue;
    if (name == "PRESET" || name == "NAME") words = builtin_preset_names();
    if (name != "NAME") words.push_back(option->nonpositional() ? name : files);
  }
  return words;
}

Words candidates(const CLI::App& program, const Words& typed, const std::string& partial) {
  Words names;
  for (const CLI::App* command : program.get_subcommands({})) {
    if (!typed.empty() && command->get_name() == typed[0]) {
      return in_command(*command, typed, partial);
    }
    if (typed.empty() && !command->get_group().empty()) names.push_back(command->get_name());
  }
  return typed.empty() && partial.starts_with('-') ? Words{"--help", "--version"} : names;
}

/// A path of `--set` is offered one step at a time.
std::string next_step(const std::string& word, const std::string& partial) {
  const std::size_t dot = word.ends_with('=') ? word.find('.', partial.size()) : word.npos;
  return dot == word.npos ? word : word.substr(0, dot + 1);
}

}  // namespace

Action complete_command(CLI::App& command) {
  const auto line = std::make_shared<std::string>();
  command.description("List what may come next on a command line")->group("");
  command.add_option("LINE", *line, "The line up to the cursor")->required();
  return [&command, line] {
    Words typed = CLI::detail::split(*line, ' ');
    std::erase(typed, "");
    for (std::string& word : typed) {
      std::erase_if(word, [](char letter) { return letter == '"' || letter == '\''; });
    }
    if (line->ends_with(' ')) typed.emplace_back();
    if (typed.size() < 2) return 0;
    const std::string partial = typed.back();
    std::set<std::string> offers;
    for (const std::string& word :
         candidates(*command.get_parent(), {typed.begin() + 1, typed.end() - 1}, partial)) {
      if (word == files || word.starts_with(partial)) offers.insert(next_step(word, partial));
    }
    for (const std::string& offer : offers) fmt::print("{}\n", offer);
    return 0;
  };
}

}  // namespace skybake::cli
