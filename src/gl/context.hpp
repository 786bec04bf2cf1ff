#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace skybake::gl {

struct DeviceInfo {
  int index = 0;
  std::string name;     ///< GL_RENDERER, where the device gives one.
  std::string version;  ///< GL_VERSION.
  bool is_software = false;
  std::string problem;  ///< Why it cannot draw; empty if it can.
};

/// Every EGL device, usable or not. Throws SystemError if there is none.
std::vector<DeviceInfo> list_devices();

/// The advice that follows any failure to find a device that can draw.
std::string no_device_message(const std::vector<DeviceInfo>& devices);

/// A headless OpenGL 4.3 core context, current on the thread that made it.
class Context {
 public:
  /// `selector` is an index, part of a name, "gpu" or "software". Empty prefers a GPU.
  explicit Context(std::string_view selector);
  Context(const Context&) = delete;
  Context& operator=(const Context&) = delete;
  ~Context();

  const DeviceInfo& device() const { return device_; }

 private:
  DeviceInfo device_;
  void* display_ = nullptr;
};

}  // namespace skybake::gl
