#pragma once

#include <optional>
#include <string>

#include "gl/gpu.hpp"
#include "render/renderer.hpp"

namespace skybake {

/// A device and its renderer, started when first used, so that bad input is refused without them.
class Studio {
 public:
  /// See gl::Context for `device`.
  explicit Studio(std::string device) : device_(std::move(device)) {}

  const std::string& device_name() { return gpu().device().name; }

  Renderer& renderer() {
    if (!renderer_) renderer_.emplace(gpu());
    return *renderer_;
  }

  /// Drops cached textures, since the files that they came from may have changed. Compiled shaders
  /// stay.
  void forget_textures() { renderer_.reset(); }

 private:
  gl::Gpu& gpu() {
    if (!gpu_) gpu_.emplace(device_);
    return *gpu_;
  }

  std::string device_;
  std::optional<gl::Gpu> gpu_;
  std::optional<Renderer> renderer_;
};

}  // namespace skybake
