#include <CLI/App.hpp>
#include <algorithm>

#include "cli/commands.hpp"
#include "gl/context.hpp"
#include "support/errors.hpp"

namespace skybake::cli {

Action devices_command(CLI::App& command) {
  command.description("List the devices that can draw, for --device");
  return [] {
    const std::vector<gl::DeviceInfo> devices = gl::list_devices();
    if (std::ranges::none_of(devices, &std::string::empty, &gl::DeviceInfo::problem)) {
      throw SystemError("{}", gl::no_device_message(devices));
    }
    for (const gl::DeviceInfo& device : devices) {
      fmt::print("{}  {}  {}\n", device.index, device.name,
                 device.problem.empty()
                     ? fmt::format("[{}, OpenGL {}]", device.is_software ? "software" : "GPU",
                                   device.version)
                     : fmt::format("[unusable: {}]", device.problem));
    }
    return 0;
  };
}

}  // namespace skybake::cli
