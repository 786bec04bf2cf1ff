#include <fmt/format.h>

#include <CLI/App.hpp>

#include "cli/commands.hpp"
#include "preset/builtins.hpp"
#include "preset/preset.hpp"

namespace skybake::cli {
namespace {

/// One line of text that roff shows as it is.
std::string roff(std::string_view text) {
  std::string line = "\\&";
  for (const char letter : text) {
    switch (letter) {
      case '\\':
        line += "\\e";
        break;
      case '-':
        line += "\\-";
        break;
      case '\'':
        line += "\\(aq";
        break;
      case '`':
        line += "\\(ga";
        break;
      case '\n':
        line += "\n\\&";
        break;
      default:
        line += letter;
    }
  }
  return line;
}

std::string entry(std::string_view term, std::string_view argument, std::string_view text) {
  return fmt::format(".TP\n\\fB{}\\fR \\fI{}\\fR\n{}\n", roff(term), roff(argument), roff(text));
}

std::string synopsis(const CLI::App& command) {
  std::string words;
  for (const CLI::Option* option : command.get_options()) {
    const std::string name = option->get_name() + (option->get_expected_max() > 1 ? "..." : "");
    if (option->get_positional()) {
      words += option->get_required() ? " " + name : " [" + name + "]";
    } else if (option->get_required()) {
      words += fmt::format(" {} {}", name, option->get_type_name());
    }
  }
  if (command.get_options().size() > 1) words += " [OPTIONS]";
  return fmt::format("\\fBskybake {}\\fR{}\n", command.get_name(), roff(words));
}

std::string chapter(const CLI::App& command) {
  std::string text =
      fmt::format(".SS skybake {}\n{}.\n", command.get_name(), roff(command.get_description()));
  for (const CLI::Option* option : command.get_options()) {
    if (option == command.get_help_ptr() || option->get_group().empty()) continue;
    const bool takes_value = option->nonpositional() && option->get_expected_min() > 0;
    text += entry(option->get_name(!option->nonpositional(), true),
                  takes_value ? option->get_type_name() : "", option->get_description());
  }
  if (const std::string footer = command.get_footer(); !footer.empty()) {
    text += fmt::format(".PP\n.nf\n{}\n.fi\n", roff(footer.substr(0, footer.find("\n\n"))));
  }
  return text;
}

std::string manual(const CLI::App& program) {
  const auto commands = program.get_subcommands(
      [](const CLI::App* command) { return !command->get_group().empty(); });
  std::string page = fmt::format(".TH SKYBAKE 1 \"\" \"skybake " SKYBAKE_VERSION
                                 "\"\n.nh\n.ad l\n.SH NAME\nskybake \\- {}\n.SH SYNOPSIS\n.nf\n",
                                 program.get_description());
  for (const CLI::App* command : commands) page += synopsis(*command);
  page += ".fi\n.SH COMMANDS\n";
  for (const CLI::App* command : commands) page += chapter(*command);
  page += ".SH BUILT-IN PRESETS\n";
  for (const std::string& name : builtin_preset_names()) {
    page += entry(name, "", load_preset(name).description());
  }
  return page + ".SH EXIT STATUS\n" + entry("0", "", "Success") +
         entry("1", "", "Pictures differ") + entry("2", "", "Bad input or usage") +
         entry("3", "", "A failure of the device or the file system") + ".SH SEE ALSO\n" +
         roff(
             "skybake schema --markdown prints every key of a preset. The full manual is installed "
             "in share/doc/skybake.") +
         "\n";
}

}  // namespace

Action manual_command(CLI::App& command) {
  command.description("Print the man page")->group("");
  return [&command] {
    fmt::print("{}", manual(*command.get_parent()));
    return 0;
  };
}

}  // namespace skybake::cli
