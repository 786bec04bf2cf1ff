cmake_minimum_required(VERSION 3.25)
project(skybake VERSION 0.1.0 LANGUAGES C CXX DESCRIPTION "Offline sky renderer")

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
if(NOT PROJECT_IS_TOP_LEVEL)
  # In a game's build this is a tool, which should be fast whatever the game's build type.
  add_compile_options(-O2)
elseif(NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
endif()

option(SKYBAKE_TESTS "Build the tests" ${PROJECT_IS_TOP_LEVEL})
option(SKYBAKE_WERROR "Treat warnings as errors" OFF)
option(SKYBAKE_UNITY "Compile each module as one file; OFF rebuilds less after an edit" ON)

add_library(skybake_warnings INTERFACE)
target_compile_options(skybake_warnings INTERFACE
  -Wall -Wextra -Wshadow -Wno-missing-field-initializers $<$<BOOL:${SKYBAKE_WERROR}>:-Werror>)

# At -O3, GCC 12 sees an overlap in every "text" + std::string (GCC bug 105329).
target_compile_options(skybake_warnings INTERFACE $<$<CXX_COMPILER_ID:GNU>:-Wno-restrict>)

include(cmake/dependencies.cmake)
include(cmake/generated.cmake)
include(cmake/unity.cmake)

file(GLOB_RECURSE sources CONFIGURE_DEPENDS src/*.cpp)
list(FILTER sources EXCLUDE REGEX "/src/cli/main\\.cpp$")
add_library(skybake_core STATIC ${sources} ${generated_sources})
target_include_directories(skybake_core PUBLIC src "${generated_dir}")
target_compile_definitions(skybake_core PUBLIC SKYBAKE_VERSION="${PROJECT_VERSION}")
target_link_libraries(skybake_core PUBLIC skybake_dependencies skybake_glad skybake_warnings)
skybake_compile_by_folder(skybake_core "${PROJECT_SOURCE_DIR}/src")

add_executable(skybake src/cli/main.cpp)
target_link_libraries(skybake PRIVATE skybake_core)
add_executable(skybake::skybake ALIAS skybake)

include(packaging/cmake/add-skybox.cmake)
if(PROJECT_IS_TOP_LEVEL)
  include(cmake/install.cmake)
endif()

if(SKYBAKE_TESTS)
  enable_testing()
  add_subdirectory(tests)
endif()
