#pragma once

#include <string>
#include <vector>

#include "bake/request.hpp"
#include "cli/commands.hpp"

namespace skybake::cli {

/// The flags of `render` and `bake`, as typed. Empty text means "not given".
struct JobFlags {
  OutputRequest request;  ///< Those of its members that need no parsing.
  std::string preset, from, output, size, quality, units, depth, device;
  std::string time, frames, fps, range, shard, shutter, shutter_samples, video_quality, sweep;
  std::vector<std::string> sets;
  bool watch = false;
  bool force = false;
  bool json = false;
  bool quiet = false;
};

struct JobHelp {
  std::string description;
  std::string output;
  std::string size;
  std::string examples;
};

/// Declares the options that the two commands share, and those that only `kind` has.
Action job_command(CLI::App& command, OutputKind kind, const JobHelp& help);

}  // namespace skybake::cli
