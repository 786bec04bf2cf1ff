# Every library comes from the system; scripts/packages.txt names Debian's packages for them.
find_package(Threads REQUIRED)
find_package(PkgConfig REQUIRED)
find_package(CLI11 REQUIRED)
find_package(fmt REQUIRED)
find_package(glm REQUIRED)
find_package(nlohmann_json 3.10 REQUIRED)
find_package(OpenEXR 3 REQUIRED)
pkg_check_modules(c_libraries REQUIRED IMPORTED_TARGET erfa libdeflate libisal libturbojpeg libxxhash libzstd)
find_path(STB_INCLUDE_DIR stb_image_write.h PATH_SUFFIXES stb REQUIRED)

add_library(skybake_dependencies INTERFACE)
target_include_directories(skybake_dependencies SYSTEM INTERFACE "${STB_INCLUDE_DIR}")
target_link_libraries(skybake_dependencies INTERFACE
  Threads::Threads CLI11::CLI11 fmt::fmt glm::glm nlohmann_json::nlohmann_json OpenEXR::OpenEXR
  PkgConfig::c_libraries)

# Loops over pixels are marked `omp simd`, so that they are vectorised at -O2 too. No runtime is used.
# Clang warns where it cannot follow the hint, as under sanitizers.
set_source_files_properties(src/image/png_encode.cpp src/golden/difference.cpp src/golden/tally.cpp
  src/layers/image/sky_texture.cpp PROPERTIES COMPILE_OPTIONS
  "-fopenmp-simd;-fno-trapping-math;$<$<CXX_COMPILER_ID:Clang>:-Wno-pass-failed>")
