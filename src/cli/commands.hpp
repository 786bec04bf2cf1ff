#pragma once

#include <functional>
#include <string>

// NOLINTNEXTLINE(readability-identifier-naming): the library's name
namespace CLI {
class App;
}

namespace skybake::cli {

/// Runs a command once its options are parsed, and returns the exit code.
using Action = std::function<int()>;

/// src/cli/NAME_command.cpp defines `Action NAME_command(CLI::App& command)`, which declares the
/// command's description and options. The list of commands is in main.cpp.
using Command = Action (*)(CLI::App& command);

}  // namespace skybake::cli
