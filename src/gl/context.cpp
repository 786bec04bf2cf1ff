#include "gl/context.hpp"

#include <dlfcn.h>
#include <glad/egl.h>
#include <glad/gl.h>

#include <algorithm>
#include <array>
#include <cstdlib>

#include "support/errors.hpp"
#include "support/text.hpp"

namespace skybake::gl {
namespace {

struct Candidate {
  EGLDisplay display = EGL_NO_DISPLAY;
  DeviceInfo info;
};

bool contains(const char* text, std::string_view part) {
  return text != nullptr && std::string_view(text).find(part) != std::string_view::npos;
}

// The library stays loaded: drivers leave threads and exit handlers behind.
void load_egl() {
  void* const library = dlopen("libEGL.so.1", RTLD_LAZY);
  if (library == nullptr) {
    throw SystemError("cannot draw: {}. Install libegl1, libegl-mesa0 and libgl1-mesa-dri.",
                      dlerror());
  }
  const auto get_proc =
      reinterpret_cast<PFNEGLGETPROCADDRESSPROC>(dlsym(library, "eglGetProcAddress"));
  gladLoadEGL(EGL_NO_DISPLAY, get_proc);
}

// GPUs come first. No device is opened yet, since that costs tens of milliseconds.
std::vector<Candidate> find_candidates() {
  load_egl();
  std::vector<Candidate> candidates;
  std::array<EGLDeviceEXT, 64> devices{};
  EGLint count = 0;
  if (GLAD_EGL_EXT_platform_device != 0 && eglQueryDevicesEXT != nullptr) {
    eglQueryDevicesEXT(devices.size(), devices.data(), &count);
  }
  for (int index = 0; index < count; ++index) {
    const char* const extensions = eglQueryDeviceStringEXT(devices[index], EGL_EXTENSIONS);
    candidates.push_back(
        {eglGetPlatformDisplayEXT(EGL_PLATFORM_DEVICE_EXT, devices[index], nullptr),
         {.index = index, .is_software = contains(extensions, "EGL_MESA_device_software")}});
  }
  if (candidates.empty() && GLAD_EGL_MESA_platform_surfaceless != 0) {
    candidates.push_back(
        {eglGetPlatformDisplayEXT(EGL_PLATFORM_SURFACELESS_MESA, nullptr, nullptr), {}});
  }
  if (candidates.empty()) throw SystemError("{}", no_device_message({}));
  std::stable_partition(candidates.begin(), candidates.end(),
                        [](auto& each) { return !each.info.is_software; });
  return candidates;
}

EGLContext create_context(EGLDisplay display) {
  const std::array wanted{EGL_SURFACE_TYPE, EGL_PBUFFER_BIT, EGL_RENDERABLE_TYPE, EGL_OPENGL_BIT,
                          EGL_NONE};
  EGLConfig config = nullptr;
  EGLint config_count = 0;
  eglChooseConfig(display, wanted.data(), &config, 1, &config_count);
  eglBindAPI(EGL_OPENGL_API);
  // Drivers that cannot report a reset refuse the first request.
  for (const EGLint on_reset : {EGL_LOSE_CONTEXT_ON_RESET, EGL_NO_RESET_NOTIFICATION}) {
    const std::array attributes{EGL_CONTEXT_MAJOR_VERSION,
                                4,
                                EGL_CONTEXT_MINOR_VERSION,
                                3,
                                EGL_CONTEXT_OPENGL_PROFILE_MASK,
                                EGL_CONTEXT_OPENGL_CORE_PROFILE_BIT,
                                EGL_CONTEXT_OPENGL_RESET_NOTIFICATION_STRATEGY,
                                on_reset,
                                EGL_NONE};
    EGLContext context = eglCreateContext(display, config, EGL_NO_CONTEXT, attributes.data());
    if (context != EGL_NO_CONTEXT) return context;
  }
  return EGL_NO_CONTEXT;
}

void close_display(EGLDisplay display) {
  eglMakeCurrent(display, EGL_NO_SURFACE, EGL_NO_SURFACE, EGL_NO_CONTEXT);
  eglTerminate(display);
}

// Leaves a context current, or says in `info.problem` why not.
bool open_candidate(Candidate& candidate) {
  DeviceInfo& info = candidate.info;
  info.name = info.is_software ? "software" : "GPU";
  if (eglInitialize(candidate.display, nullptr, nullptr) == EGL_FALSE) {
    info.problem = fmt::format("its driver does not start (EGL error {:#x})", eglGetError());
    return false;
  }
  gladLoadEGL(candidate.display, eglGetProcAddress);
  EGLContext context = create_context(candidate.display);
  if (context == EGL_NO_CONTEXT ||
      eglMakeCurrent(candidate.display, EGL_NO_SURFACE, EGL_NO_SURFACE, context) == EGL_FALSE ||
      gladLoadGL(eglGetProcAddress) == 0) {
    info.problem = "its driver lacks OpenGL 4.3 core";
    return false;
  }
  info.name = reinterpret_cast<const char*>(glGetString(GL_RENDERER));
  info.version = reinterpret_cast<const char*>(glGetString(GL_VERSION));
  info.is_software = info.is_software || contains(info.name.c_str(), "llvmpipe");
  return true;
}

bool is_selected(const DeviceInfo& info, const std::string& selector) {
  if (selector == "gpu") return !info.is_software;
  if (selector == "software") return info.is_software;
  if (selector.size() <= 2 && selector.find_first_not_of("0123456789") == std::string::npos) {
    return selector.empty() || selector == std::to_string(info.index);
  }
  return contains(lower_case(info.name).c_str(), selector);
}

std::string describe(const std::vector<DeviceInfo>& devices) {
  std::string lines;
  for (const DeviceInfo& info : devices) {
    lines += fmt::format("\n  device {}: {}{}{}", info.index, info.name,
                         info.problem.empty() ? "" : ": ", info.problem);
  }
  return lines;
}

}  // namespace

std::string no_device_message(const std::vector<DeviceInfo>& devices) {
  std::string message = devices.empty() ? "cannot draw: EGL finds no driver."
                                        : "cannot draw: no suitable device." + describe(devices);
  const bool has_software = std::ranges::any_of(
      devices, [](const DeviceInfo& info) { return info.is_software && info.problem.empty(); });
  message += has_software ? "\nTo draw without a GPU, give --device software."
                          : "\nTo draw without a GPU, install libegl-mesa0 and libgl1-mesa-dri "
                            "(llvmpipe), which bring"
                            " /usr/share/glvnd/egl_vendor.d/50_mesa.json.";
  message +=
      "\nAn NVIDIA GPU needs its driver and /usr/share/glvnd/egl_vendor.d/10_nvidia.json, with"
      " ICD.library_path set to libEGL_nvidia.so.0.";
  for (const char* name :
       {"__EGL_VENDOR_LIBRARY_DIRS", "__EGL_VENDOR_LIBRARY_FILENAMES", "GALLIUM_DRIVER"}) {
    if (const char* value = std::getenv(name)) {
      message += fmt::format("\n{}={} narrows the choice; try without it.", name, value);
    }
  }
  return message;
}

std::vector<DeviceInfo> list_devices() {
  std::vector<DeviceInfo> devices;
  for (Candidate& candidate : find_candidates()) {
    open_candidate(candidate);
    close_display(candidate.display);
    devices.push_back(candidate.info);
  }
  std::ranges::sort(devices, {}, &DeviceInfo::index);
  return devices;
}

Context::Context(std::string_view selector) {
  const std::string wanted = lower_case(selector);
  std::vector<DeviceInfo> tried;
  bool names_a_device = wanted == "gpu" || wanted == "software";
  for (Candidate& candidate : find_candidates()) {
    const bool opened = open_candidate(candidate);
    const bool selected = is_selected(candidate.info, wanted);
    if (opened && selected) {
      device_ = candidate.info;
      display_ = candidate.display;
      return;
    }
    close_display(candidate.display);
    names_a_device = names_a_device || selected;
    tried.push_back(candidate.info);
  }
  if (names_a_device) throw SystemError("{}", no_device_message(tried));
  throw InputError("--device {}: no such device. Give an index or part of a name:{}", selector,
                   describe(tried));
}

Context::~Context() { close_display(display_); }

}  // namespace skybake::gl
