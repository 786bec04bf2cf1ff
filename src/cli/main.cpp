#include <fcntl.h>
#include <malloc.h>

#include <CLI/CLI.hpp>
#include <csignal>
#include <cstdio>
#include <filesystem>
#include <map>
#include <mutex>
#include <set>

#include "cli/commands.hpp"
#include "support/errors.hpp"
#include "support/interrupt.hpp"
#include "support/notes.hpp"
#include "support/text.hpp"

// clang-format off
#define SKYBAKE_COMMANDS(EACH) \
  EACH(render) \
  EACH(bake) \
  EACH(compare) \
  EACH(check) \
  EACH(validate) \
  EACH(presets) \
  EACH(schema) \
  EACH(devices) \
  EACH(manual) \
  EACH(complete) \
  // The order is that of --help.
// clang-format on

namespace skybake::cli {

#define DECLARE(name) Action name##_command(CLI::App& command);
SKYBAKE_COMMANDS(DECLARE)

namespace {

/// CLI11 refuses these too, but in words that do not say what is wrong.
void explain_repeats(CLI::App& command) {
  for (CLI::Option* option : command.get_options()) {
    if (option->get_expected_max() != 1 ||
        option->get_multi_option_policy() != CLI::MultiOptionPolicy::Throw) {
      continue;
    }
    option->check([option](const std::string& /*value*/) {
      return option->count() > 1 ? "given more than once. Keep one, or run skybake for each" : "";
    });
  }
}

int run(int argc, char** argv) {
  CLI::App app("Renders layered, animated skies to frames, cube maps and panoramas.", "skybake");
  app.set_version_flag("--version", "skybake " SKYBAKE_VERSION);
  app.require_subcommand(0, 1);
  std::map<std::string, Action> actions;
  std::vector<std::string> names;
#define ADD(name) actions[names.emplace_back(#name)] = name##_command(*app.add_subcommand(#name));
  SKYBAKE_COMMANDS(ADD)
  for (const std::string& name : names) explain_repeats(*app.get_subcommand(name));

  std::erase_if(names, [&](const std::string& name) {
    return app.get_subcommand(name)->get_group().empty();
  });

  const bool asks_for_help = argc > 1 && std::string_view(argv[1]) == "help";
  const char* const word = argv[std::min(argc, asks_for_help ? 2 : 1)];  // The last is null.
  const bool names_command = word != nullptr && word[0] != '-';
  if (names_command && !actions.contains(word)) {
    throw InputError("no command \"{}\". {}", word, suggest(word, names));
  }
  try {
    if (asks_for_help) {
      app.parse(fmt::format("{} --help", names_command ? word : ""));
    } else {
      app.parse(argc, argv);
    }
  } catch (const CLI::Success& help_or_version) {
    return app.exit(help_or_version);
  } catch (const CLI::ParseError& error) {
    const auto chosen = app.get_subcommands();
    throw InputError("{}. See skybake {}--help.", error.what(),
                     chosen.empty() ? "" : chosen[0]->get_name() + " ");
  }
  if (app.get_subcommands().empty()) throw InputError("give a command.\n\n{}", app.help());
  const int status = actions.at(app.get_subcommands()[0]->get_name())();
  if (std::fflush(stdout) != 0) throw SystemError("cannot write to standard output.");
  return status;
}

/// Each once, since a sweep or a suite loads one preset many times.
void print_note(const std::string& text) {
  static std::mutex mutex;
  static std::set<std::string> printed;
  const std::scoped_lock lock(mutex);
  if (printed.insert(text).second) std::fprintf(stderr, "skybake: %s\n", text.c_str());
}

int fail(const char* message, int status) {
  std::fprintf(stderr, "skybake: %s\n", message);
  return status;
}

}  // namespace
}  // namespace skybake::cli

int main(int argc, char** argv) {
  using skybake::cli::fail;
  // Keep picture-sized blocks for the next frame: fresh pages cost more than drawing on them.
  mallopt(M_MMAP_THRESHOLD, 32 << 20);
  mallopt(M_TRIM_THRESHOLD, 128 << 20);
  // A closed pipe or a file-size limit then fails a write, and staged files are cleaned up.
  std::signal(SIGPIPE, SIG_IGN);
  std::signal(SIGXFSZ, SIG_IGN);
  // A file would take the number of a closed standard stream, and messages would land in it.
  for (int stream = 0; stream < 3; ++stream) {
    if (fcntl(stream, F_GETFD) < 0) open("/dev/null", O_RDONLY);
  }
  skybake::catch_interrupts();
  skybake::note = skybake::cli::print_note;
  try {
    return skybake::cli::run(argc, argv);
  } catch (const skybake::InputError& error) {
    return fail(error.what(), 2);
  } catch (const skybake::Interrupted& interrupted) {
    // Dying of the signal tells a calling script to stop too. The handler has been reset.
    std::raise(interrupted.signal);
    return 128 + interrupted.signal;
  } catch (const std::bad_alloc&) {
    return fail("out of memory. Try a smaller --size.", 3);
  } catch (const std::exception& error) {
    return fail(error.what(), 3);
  }
}
