# Parsing headers is most of the work, so each folder under `root` is compiled, and linted, as one
# file. That makes a clean build several times faster. Names in a folder's files must differ.
function(skybake_compile_by_folder target root)
  get_target_property(sources ${target} SOURCES)
  foreach(source IN LISTS sources)
    cmake_path(RELATIVE_PATH source BASE_DIRECTORY "${root}" OUTPUT_VARIABLE relative)
    if(relative MATCHES "^([a-z]+)/")
      set_source_files_properties("${source}" PROPERTIES UNITY_GROUP ${CMAKE_MATCH_1})
    endif()
  endforeach()
  set_target_properties(${target} PROPERTIES UNITY_BUILD ${SKYBAKE_UNITY} UNITY_BUILD_MODE GROUP)
  target_compile_options(${target} PRIVATE $<$<CXX_COMPILER_ID:GNU>:-Wno-subobject-linkage>)
endfunction()
