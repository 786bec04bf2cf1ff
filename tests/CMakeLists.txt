find_package(Catch2 REQUIRED)

file(GLOB_RECURSE test_sources CONFIGURE_DEPENDS *.cpp)
add_executable(skybake_tests ${test_sources})
target_include_directories(skybake_tests PRIVATE "${PROJECT_SOURCE_DIR}")
target_compile_definitions(skybake_tests PRIVATE SKYBAKE_CATCH_MAJOR=${Catch2_VERSION_MAJOR})
# Assertions are slow to optimise and gain little from it.
target_compile_options(skybake_tests PRIVATE -O1)
set_source_files_properties(support/main.cpp PROPERTIES COMPILE_OPTIONS -O0)
set_source_files_properties(support/paths.cpp PROPERTIES COMPILE_DEFINITIONS
  "SKYBAKE_PROGRAM=\"$<TARGET_FILE:skybake>\";SKYBAKE_SOURCE_DIR=\"${PROJECT_SOURCE_DIR}\"")
target_link_libraries(skybake_tests PRIVATE skybake_core Catch2::Catch2)
skybake_compile_by_folder(skybake_tests "${CMAKE_CURRENT_SOURCE_DIR}")
add_dependencies(skybake_tests skybake)

if(CMAKE_BUILD_TYPE STREQUAL "Sanitize")
  target_sources(skybake PRIVATE support/keep_drivers.c)
  target_sources(skybake_tests PRIVATE support/keep_drivers.c)
endif()

# One CTest entry for each NAME_test.cpp, and for each NAME_test.sh, which gets the program's path.
file(GLOB_RECURSE test_files CONFIGURE_DEPENDS *_test.cpp *_test.sh)
foreach(file IN LISTS test_files)
  get_filename_component(name "${file}" NAME_WE)
  if(file MATCHES "\\.sh$")
    add_test(NAME ${name} COMMAND bash "${file}" $<TARGET_FILE:skybake>)
  else()
    add_test(NAME ${name} COMMAND skybake_tests --filenames-as-tags --warn NoAssertions "[#${name}]")
  endif()
endforeach()
