#pragma once

#include <string>
#include <vector>

#include "gl/handle.hpp"
#include "gl/uniforms.hpp"

namespace skybake::gl {

/// One line of GLSL that brings in a file of `shaders/`. Each file is included at most once.
std::string include(std::string_view shader_path);

enum class Stage { fragment, compute };

/// A fragment shader over a full-screen triangle, or a compute shader.
class Program {
 public:
  /// `source` has no #version line. Compile errors name the included file and its line.
  /// See FlatInputs for `as_flat_inputs`, whose names alone count.
  Program(Stage stage, const std::string& source, const Uniforms& as_flat_inputs);

  /// Makes it current, with every uniform that it reads taken from `uniforms`.
  void use(const Uniforms& uniforms) const;
  /// Changes a uniform of the current program, if it reads one of that name.
  void set(const char* name, const Uniform& value) const;

 private:
  struct Input {
    std::string name;
    int location;
    bool is_image;
  };
  Handle handle_;
  std::vector<Input> inputs_;
};

}  // namespace skybake::gl
