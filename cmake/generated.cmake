# Sources made at build time: the GL loader, the embedded files and the list of layer types.
set(generated_dir "${PROJECT_BINARY_DIR}/generated")

function(skybake_has_glad result python)
  execute_process(COMMAND "${python}" -c "import glad" RESULT_VARIABLE status ERROR_QUIET)
  if(NOT status EQUAL 0)
    set(${result} FALSE PARENT_SCOPE)
  endif()
endfunction()
# The first Python on the PATH is often a private one that cannot see the system's packages.
find_program(GLAD_PYTHON python3 VALIDATOR skybake_has_glad REQUIRED)

set(glad_dir "${generated_dir}/glad")
add_custom_command(
  OUTPUT "${glad_dir}/src/gl.c" "${glad_dir}/src/egl.c"
  COMMAND "${GLAD_PYTHON}" -m glad --quiet --reproducible --out-path "${glad_dir}"
    --api gl:core=4.3,egl=1.5
    --extensions EGL_EXT_device_base,EGL_EXT_device_enumeration,EGL_EXT_device_query,EGL_EXT_platform_base,EGL_EXT_platform_device,EGL_MESA_platform_surfaceless,GL_ARB_robustness
    c --loader
  COMMENT "Generating the GL loader")
add_library(skybake_glad STATIC "${glad_dir}/src/gl.c" "${glad_dir}/src/egl.c")
target_include_directories(skybake_glad SYSTEM PUBLIC "${glad_dir}/include")
target_link_libraries(skybake_glad PUBLIC ${CMAKE_DL_LIBS})

file(GLOB_RECURSE embedded_files CONFIGURE_DEPENDS shaders/* presets/*.json pages/*)
file(CONFIGURE OUTPUT "${generated_dir}/embedded.list" CONTENT "${embedded_files}")
add_custom_command(
  OUTPUT "${generated_dir}/embedded_files.cpp"
  COMMAND "${CMAKE_COMMAND}" "-Droot=${PROJECT_SOURCE_DIR}" "-Ddir=${generated_dir}"
    -P "${PROJECT_SOURCE_DIR}/cmake/embed.cmake"
  DEPENDS ${embedded_files} "${generated_dir}/embedded.list" cmake/embed.cmake
  COMMENT "Embedding shaders, presets and pages")
set(generated_sources "${generated_dir}/embedded_files.cpp")

# src/layers/types/NAME.cpp defines NAME_type(). Static self-registration would vanish from a
# static library, so the list is written out.
file(GLOB layer_files CONFIGURE_DEPENDS src/layers/types/*.cpp)
set(layer_list "")
foreach(file IN LISTS layer_files)
  get_filename_component(type "${file}" NAME_WE)
  string(APPEND layer_list "SKYBAKE_LAYER(${type})\n")
endforeach()
file(CONFIGURE OUTPUT "${generated_dir}/layer_types.inc" CONTENT "${layer_list}")
